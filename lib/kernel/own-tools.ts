/** The tools that MCP offers beside the policy's. They are verbs of Countersign's own, and none has an effect by itself. */
export const OWN_TOOL_NAMES = [
  'wait_for_action',
  'answer_question',
  'repeat_action',
  'withdraw_action',
  'list_tickets',
  'list_categories',
  'suggest_on_ticket',
  'list_skills',
  'read_skill',
] as const;

export type OwnToolName = (typeof OWN_TOOL_NAMES)[number];

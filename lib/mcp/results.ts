import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Action } from '@/lib/harness/present';
import type { Standing } from '@/lib/harness/standing';
import { connectorOf } from '@/lib/kernel/connector';
import { describeProblem, type Problem } from '@/lib/kernel/problem';
import type { ActionState } from '@/lib/kernel/records';
import { shorten } from '@/lib/kernel/text';

// What a model reads. Whatever is not the tool's own result is an error with no structured content: that is the only
// answer which fits every output schema, and no agent can take it for success.

const SHOWN_INPUT_CHARS = 4_000;

function textBlock(text: string): { type: 'text'; text: string } {
  return { type: 'text', text };
}

export function dataResult(value: unknown): CallToolResult {
  return { content: [textBlock(JSON.stringify(value))], structuredContent: value as Record<string, unknown> };
}

export function textResult(text: string): CallToolResult {
  return { content: [textBlock(text)] };
}

export function problemResult(problem: Problem, traceId: string): CallToolResult {
  const document = describeProblem(problem, traceId);
  return {
    ...textResult(`Not done (${document.code}). ${document.detail} ${document.next}`),
    isError: true,
    _meta: { 'countersign/problem': document },
  };
}

function callWith(tool: string, id: string): string {
  return `call ${tool} with actionId "${id}"`;
}

function lastWord({ decisions }: Action): string {
  const last = decisions.at(-1);
  return last ? `${last.reviewer} wrote: ${JSON.stringify(last.reason ?? '')}` : '';
}

/** `why` is what a check saw, if one put the action in this state. */
const TELLING: Record<Exclude<ActionState, 'done'>, (action: Action, why: string) => string> = {
  pending: ({ id, expiresAt }) =>
    `Nothing has run yet. Action ${id} is waiting for a person's approval, until ${expiresAt}. To keep waiting, or to get the result later, ${callWith('wait_for_action', id)}.`,
  applying: ({ id }) =>
    `Action ${id} is running now, and has no result yet. To get it, ${callWith('wait_for_action', id)}.`,
  needs_info: (action) =>
    `Nothing has run yet. A reviewer has a question about action ${action.id}. ${lastWord(action)} To reply, ${callWith('answer_question', action.id)}.`,
  rejected: (action) =>
    `Action ${action.id} was rejected, and nothing has run. ${lastWord(action)} Do not send it again, or look for another way to the same effect. Change the request to meet that reason, or tell the user.`,
  expired: ({ id }) =>
    `Action ${id} expired before anyone decided, and nothing has run. That is not a rejection. If it is still needed, ${callWith('repeat_action', id)}.`,
  stale: ({ id }, why) =>
    `Action ${id} is stale, and nothing has run.${why} Check that it still makes sense. If so, ${callWith('repeat_action', id)}.`,
  withdrawn: ({ id }, why) =>
    `Action ${id} was withdrawn, and nothing has run.${why} To ask afresh, ${callWith('repeat_action', id)}.`,
  failed: ({ id }, why) =>
    `Action ${id} failed, and has not been tried again.${why} To try the same call again, ${callWith('repeat_action', id)}.`,
  unknown: ({ id }, why) =>
    `Action ${id} may or may not have had its effect.${why} Do not retry it in any form. A person will check and record what happened.`,
  taken_over: ({ id }) => `A person has taken action ${id} over. Leave it to them.`,
  rolled_back: ({ id }) => `Action ${id} ran, and a person has since undone it. It was not run again.`,
};

function tellStop({ id, stop, cleared, suggestion }: Standing): string {
  if (cleared === 'closed')
    return `A person closed stop ${id}, and what it held has not run. ${stop?.detail} Tell the user, and go on with other work.`;
  if (cleared) return `A person cleared stop ${id}, and calls are taken again. What it held has not run.`;
  const missing = suggestion?.evidence.filter(({ status }) => status === 'not_found') ?? [];
  const evidence = missing.length > 0 ? ` Not found: ${JSON.stringify(missing)}.` : '';
  return `Stopped (${stop?.reason}), and nothing has run. ${stop?.detail}${evidence} ${stop?.next} To hear the outcome, ${callWith('wait_for_action', id)}.`;
}

function notesOnDone({ id, input }: Action, { endedEarlier, edited }: Standing): string[] {
  const again = `This call already ran as action ${id}, and was not run again. Its earlier result follows. To really do it a second time, ${callWith('repeat_action', id)}.`;
  const changed = (): string =>
    `Action ${id} was edited before it ran. It ran with this input instead: ${shorten(JSON.stringify(input), SHOWN_INPUT_CHARS)}`;
  return [...(endedEarlier ? [again] : []), ...(edited ? [changed()] : [])];
}

/** A connector's result is already in MCP's shape. An action that a person settled may have none. */
function ownResult({ id, tool, result }: Action): CallToolResult | undefined {
  if (result === undefined) return undefined;
  if (!connectorOf(tool)) return dataResult(result);
  return Array.isArray((result as CallToolResult).content)
    ? (result as CallToolResult)
    : textResult(`The result of action ${id} is no longer kept.`);
}

function resultOf(standing: Standing, hasOutputSchema: boolean): CallToolResult {
  const { action, stop, endedEarlier } = standing;
  if (!action) return { ...textResult(tellStop(standing)), isError: true };
  const own = ownResult(action);
  if (action.state === 'done') {
    const notes = notesOnDone(action, standing).map(textBlock);
    const { content, structuredContent } = own ?? textResult(`Action ${action.id} is done. No result was kept.`);
    // Some clients show a model only the structured content where there is any, which would hide a note.
    const structured = notes.length === 0 || hasOutputSchema ? structuredContent : undefined;
    const fitsSchema = !hasOutputSchema || structured !== undefined;
    return { content: [...notes, ...content], structuredContent: structured, ...(fitsSchema ? {} : { isError: true }) };
  }
  const upstreamSaid = action.state === 'failed' ? (own?.content ?? []) : [];
  if (upstreamSaid.length > 0 && !endedEarlier && action.scope.length === 0)
    return { content: upstreamSaid, isError: true };
  const told = TELLING[action.state](action, action.detail ? ` ${action.detail}` : '');
  const frozen = stop
    ? ` The session is frozen until a person has looked. To wait for that, ${callWith('wait_for_action', stop.id)}.`
    : '';
  return { content: [...upstreamSaid, textBlock(told + frozen)], isError: true };
}

/** `_meta` tells a program what the text tells a model. */
export function standingResult(standing: Standing, hasOutputSchema = false): CallToolResult {
  const { id, outcome, sessionId, action, endedEarlier = false } = standing;
  return {
    ...resultOf(standing, hasOutputSchema),
    _meta: { 'countersign/action': { id, outcome, state: action?.state, sessionId, endedEarlier } },
  };
}

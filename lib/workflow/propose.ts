import type { Workspace } from '@/lib/access/workspaces';
import type { Proposal } from '@/lib/harness/proposal';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { Card } from '@/lib/kernel/records';
import type { Suggestion } from '@/lib/kernel/suggestion';
import { resultPathOf } from '@/lib/kernel/ticket';
import { classify, type Classification } from '@/lib/skills/classify';
import { loadRules } from '@/lib/skills/stored-rules';
import { forSkill } from '@/lib/tickets/tool';
import { pin, type TicketVersion } from '@/lib/tickets/versions';
import { checkSuggestion, ticketGates } from './check-suggestion';

export interface Suggested {
  suggestion: Suggestion;
  by: NonNullable<Card['suggestedBy']>;
  model?: string;
}

/** The file quotes nothing from the ticket, so it can go wherever results go. */
export function resultFile(
  { key, version }: Pick<TicketVersion, 'key' | 'version'>,
  { category, recommendation }: Pick<Suggestion, 'category' | 'recommendation'>,
  actionId: string,
): string {
  return `${JSON.stringify({ ticketKey: key, ticketVersion: version, category, recommendation, actionId }, null, 2)}\n`;
}

/** The server builds the write from the suggestion. Whoever suggested never supplies the path or the bytes. */
export function proposalFor(
  ticket: TicketVersion,
  skill: Classification | undefined,
  actionId: string,
  suggested?: Suggested,
): Proposal {
  const tool = 'write_result';
  const { key, version } = ticket;
  const checked = skill && suggested && checkSuggestion(suggested.suggestion, ticket, skill);
  return {
    tool,
    input: checked && { path: resultPathOf(key), content: resultFile(ticket, checked, actionId) },
    ticket: pin(ticket),
    suggestion: checked,
    suggestedBy: suggested?.by,
    model: suggested?.model,
    requestDigest: digestOf({ tool, key, version, suggestion: suggested?.suggestion }),
    receipts: skill ? ticketGates(ticket, skill, checked) : [],
  };
}

export function refuseOtherVersion({ key, version }: TicketVersion, seen: number): Refusal | undefined {
  return version === seen ? undefined : refuse('stale', 'workflow.otherVersion', { key, seen, version });
}

/** A suggestion that did not come from the skill just now. The skill still runs, as a second opinion. */
export async function proposeSuggestion(
  context: Context,
  workspace: Workspace,
  ticket: TicketVersion,
  actionId: string,
  suggested: Suggested,
): Promise<Result<Proposal>> {
  const rules = await loadRules(context, context.store.reader, workspace);
  const categories = rules.pack.categories.map(({ id }) => id);
  const { category } = suggested.suggestion;
  if (!categories.includes(category)) {
    return refuse('invalid_input', 'input.notOneOf', {
      field: 'category',
      seen: echo(category),
      options: categories.join(', '),
    });
  }
  return ok(proposalFor(ticket, classify(forSkill(ticket), rules), actionId, suggested));
}

// What programs ask of the server, through each way in. Every step is timed, and a refusal is a failure.
import { randomUUID } from 'node:crypto';
import type { Action, Submission } from '@/lib/harness/present';
import { LIMITS } from '@/lib/kernel/limits';
import type { Callers } from './callers';

export type Timer = <T>(job: string, work: () => Promise<T>) => Promise<T>;

/** In characters. */
export interface Sizes {
  description: number;
  recommendation: number;
  file: number;
  pageItems: number;
}

export const SMALL: Sizes = { description: 200, recommendation: 100, file: 100, pageItems: 10 };
/** The file is what still fits in a request, with its Chinese in UTF-8. */
export const LARGE: Sizes = {
  description: LIMITS.descriptionChars,
  recommendation: LIMITS.recommendationChars,
  file: 600_000,
  pageItems: LIMITS.pageItems,
};

const QUOTE = 'I was charged twice';

/** English and Chinese, and never the same twice. */
function prose(chars: number): string {
  let text = `${QUOTE}.`;
  while (text.length < chars)
    text += ` 客户编号 ${randomUUID().slice(0, 8)}，wrote again on Monday and is still waiting.`;
  return text.slice(0, chars);
}

function cardIn({ outcome, action }: Submission): Action {
  if (outcome !== 'approval_required' || !action) throw new Error(`A request ended as ${outcome}, with no card.`);
  return action;
}

export async function runErrands(callers: Callers, sizes: Sizes, time: Timer): Promise<void> {
  const { http, tokens, callTool } = callers;
  const { agent, reviewer } = tokens;
  const post = <T>(job: string, path: string, token: string, body: object, key = randomUUID()): Promise<T> =>
    time(`HTTP: ${job}`, () => http.post<T>(path, token, body, { 'idempotency-key': key }));
  const get = (job: string, path: string): Promise<unknown> => time(`HTTP: ${job}`, () => http.get(path, reviewer));
  const decide = async (
    job: string,
    { id, fingerprint, warnings }: Action,
    verdict: string,
    state: string,
  ): Promise<void> => {
    const decision = { verdict, fingerprint, reason: 'Looked at.', acknowledge: warnings.map(({ gate }) => gate) };
    const ended = await post<Action>(job, `/actions/${id}/decisions`, reviewer, decision);
    if (ended.state !== state) throw new Error(`“${job}” left its action ${ended.state}.`);
  };
  const newFile = (): { path: string; content: string } => ({
    path: `results/${randomUUID()}.txt`,
    content: prose(sizes.file),
  });
  const newSuggestion = (): Record<string, string> => ({
    category: 'billing',
    recommendation: prose(sizes.recommendation),
    confidenceNote: 'The ticket says so.',
  });
  const evidence = [{ kind: 'quote', text: QUOTE }];

  const key = `CALL-${randomUUID()}`;
  await post('save a ticket', '/tickets', reviewer, {
    key,
    description: prose(sizes.description),
    risk: 'low',
    source: 'synthetic',
  });
  await get('read a ticket', `/tickets/${key}`);
  await decide('reject', cardIn(await post('run a ticket', `/tickets/${key}/runs`, agent, {})), 'reject', 'rejected');
  const suggestion = { ...newSuggestion(), evidence, ticketVersion: 1 };
  const suggested = cardIn(await post('suggest', `/tickets/${key}/suggestions`, agent, suggestion));
  await post('withdraw', `/actions/${suggested.id}/withdraw`, agent, { reason: 'Not needed.' });

  const [call, callKey] = [{ tool: 'write_result', input: newFile() }, randomUUID()];
  const { id, fingerprint } = cardIn(await post('ask to write a file', '/actions', agent, call, callKey));
  await post('send the same key again', '/actions', agent, call, callKey);
  await get('read an action', `/actions/${id}`);
  const revised = await post<Action>('revise', `/actions/${id}/revisions`, agent, { fingerprint, input: newFile() });
  await decide('approve and write', revised, 'approve', 'done');
  await get('get a certificate', `/actions/${id}/certificate`);
  const undoing = cardIn(await post('ask to roll back', `/actions/${id}/rollback`, reviewer, { reason: 'A mistake.' }));
  await decide('approve and roll back', undoing, 'approve', 'done');

  for (const list of ['tickets', 'actions', 'results']) await get(`list ${list}`, `/${list}?limit=${sizes.pageItems}`);

  await time('MCP: list the tools', callers.listTools);
  await time('MCP: list_tickets', () => callTool('list_tickets', { limit: sizes.pageItems }, 'BENCH-'));
  await time('MCP: read_ticket', () => callTool('read_ticket', { key }, QUOTE));
  await time('MCP: classify_ticket', () => callTool('classify_ticket', { key }, 'billing'));
  const [overMcp, file] = [{ ...newSuggestion(), evidence, key, ticketVersion: 1 }, newFile()];
  await time('MCP: suggest_on_ticket', () => callTool('suggest_on_ticket', overMcp, 'act_'));
  await time('MCP: write_result', () => callTool('write_result', file, 'act_'));

  const fields = { ...newSuggestion(), evidence: JSON.stringify(evidence), ticketKey: key, ticketVersion: '1' };
  await time('Server action: suggest', () => callers.postSuggestion(fields));
}

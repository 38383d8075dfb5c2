import type { z } from 'zod';
import type { Verb } from '@/lib/access/verb';
import { verbs } from '@/lib/countersign';
import type { Submitted } from '@/lib/harness/keys';
import type { SchemaName } from './schemas';

export interface Reply {
  status: number;
  body: unknown;
  replayed?: boolean;
}

/** A route is a verb and nothing more: the path, the query, the body and the key together are its input. */
export interface Route<Value = unknown> {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Each `{name}` is a field of the verb's input. */
  path: string;
  summary: string;
  verb: Verb<z.ZodObject, Value>;
  /** `File` is text of any length, which the verb gives as a `TextFile`. */
  answer: SchemaName | 'File';
  /** The statuses of success; 200 alone if not given. */
  statuses?: number[];
  reply?(value: Value): Reply;
}

function route<Schema extends z.ZodObject, Value>(
  definition: Omit<Route<Value>, 'verb'> & { verb: Verb<Schema, Value> },
): Route {
  return definition as unknown as Route;
}

const submits = {
  method: 'POST',
  answer: 'Submission',
  statuses: [201, 200] as number[],
  reply: ({ submission, replayed }: Submitted): Reply => ({ status: replayed ? 200 : 201, body: submission, replayed }),
} as const;

const changesAction = { method: 'POST', answer: 'Action' } as const;
const changesSession = { method: 'POST', answer: 'Session' } as const;

export const ROUTES: Route[] = [
  route({
    method: 'POST',
    path: '/tickets',
    summary: 'Create a ticket, or its next version',
    verb: verbs.saveTicket,
    answer: 'Ticket',
    statuses: [201, 200],
    reply: ({ ticket, change }) => ({ status: change === 'unchanged' ? 200 : 201, body: ticket }),
  }),
  route({
    method: 'GET',
    path: '/tickets',
    summary: 'List tickets, oldest first',
    verb: verbs.listTickets,
    answer: 'TicketPage',
  }),
  route({
    method: 'GET',
    path: '/tickets/{key}',
    summary: 'Read a ticket',
    verb: verbs.getTicket,
    answer: 'Ticket',
  }),
  route({
    ...submits,
    path: '/tickets/{key}/runs',
    summary: 'Have the built-in agent read, classify and suggest',
    verb: verbs.runTicket,
  }),
  route({ ...submits, path: '/tickets/{key}/suggestions', summary: 'Post a suggestion', verb: verbs.postSuggestion }),
  route({
    method: 'GET',
    path: '/results',
    summary: 'List tickets with their own columns and what was decided, oldest first',
    verb: verbs.listResults,
    answer: 'ResultPage',
  }),
  route({
    method: 'GET',
    path: '/results/export',
    summary: 'Download the same as one CSV or JSON file',
    verb: verbs.exportResults,
    answer: 'File',
  }),
  route({
    method: 'GET',
    path: '/skill',
    summary: 'Read the classification contract, categories and rules',
    verb: verbs.getSkill,
    answer: 'Skill',
  }),
  route({
    method: 'GET',
    path: '/tools',
    summary: 'List the tools that the policy gives',
    verb: verbs.listTools,
    answer: 'Tools',
  }),

  route({ ...submits, path: '/actions', summary: 'Call a tool', verb: verbs.callTool }),
  route({
    method: 'GET',
    path: '/actions',
    summary: 'List actions, oldest first',
    verb: verbs.listActions,
    answer: 'ActionPage',
  }),
  route({
    method: 'GET',
    path: '/actions/{actionId}',
    summary: 'Read an action, or wait for it',
    verb: verbs.getAction,
    answer: 'Action',
  }),
  route({
    ...changesAction,
    path: '/actions/{actionId}/decisions',
    summary: 'Approve, reject or ask',
    verb: verbs.decideAction,
  }),
  route({
    ...changesAction,
    path: '/actions/{actionId}/revisions',
    summary: 'Edit, answer or renew',
    verb: verbs.reviseAction,
  }),
  route({
    ...changesAction,
    path: '/actions/{actionId}/withdraw',
    summary: 'Take a request back',
    verb: verbs.withdrawAction,
  }),
  route({
    ...changesAction,
    path: '/actions/{actionId}/finding',
    summary: 'Settle an unknown outcome',
    verb: verbs.recordFinding,
  }),
  route({
    ...submits,
    path: '/actions/{actionId}/rollback',
    summary: 'Ask to undo a write',
    verb: verbs.rollBackAction,
  }),

  route({
    method: 'GET',
    path: '/actions/{actionId}/certificate',
    summary: 'Get the signed record of a write',
    verb: verbs.getCertificate,
    answer: 'Certificate',
  }),
  route({
    method: 'GET',
    path: '/checkpoint',
    summary: 'Get a signed checkpoint of the log’s head',
    verb: verbs.getCheckpoint,
    answer: 'Checkpoint',
  }),

  route({ ...changesSession, path: '/sessions', summary: 'Open a session', verb: verbs.openSession, statuses: [201] }),
  route({
    method: 'GET',
    path: '/sessions/{sessionId}',
    summary: 'Read a session',
    verb: verbs.getSession,
    answer: 'Session',
  }),
  route({
    method: 'POST',
    path: '/sessions/{sessionId}/release',
    summary: 'Turn a stop into a card',
    verb: verbs.releaseStop,
    answer: 'Submission',
  }),
  route({
    ...changesSession,
    path: '/sessions/{sessionId}/resume',
    summary: 'Let a frozen session go on',
    verb: verbs.resumeSession,
  }),
  route({ ...changesSession, path: '/sessions/{sessionId}/close', summary: 'End a session', verb: verbs.closeSession }),

  route({
    method: 'GET',
    path: '/halt',
    summary: 'See whether agents are halted',
    verb: verbs.getHalts,
    answer: 'Halts',
  }),
  route({ method: 'PUT', path: '/halt', summary: 'Halt every agent, or one', verb: verbs.halt, answer: 'Halts' }),
  route({ method: 'DELETE', path: '/halt', summary: 'Lift a halt', verb: verbs.liftHalt, answer: 'Halts' }),

  route({
    method: 'GET',
    path: '/manifest',
    summary: 'List each agent with the tools that it can reach',
    verb: verbs.getManifest,
    answer: 'Manifest',
  }),
  route({
    method: 'GET',
    path: '/exposures',
    summary: 'List the agents that have read untrusted content',
    verb: verbs.listExposures,
    answer: 'Exposures',
  }),
  route({
    method: 'POST',
    path: '/exposures/clear',
    summary: 'Let such an agent send outward unasked again',
    verb: verbs.clearExposure,
    answer: 'Exposures',
  }),
];

export function pathFields({ path }: Route): string[] {
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name ?? '');
}

export function takesKey({ verb }: Route): boolean {
  return 'idempotencyKey' in verb.input.shape;
}

export function takesBody({ method }: Route): boolean {
  return method === 'POST' || method === 'PUT';
}

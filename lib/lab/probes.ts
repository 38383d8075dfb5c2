import { contextFor } from '@/lib/access/context';
import { verifyExport } from '@/lib/audit/verify-export';
import { callTool } from '@/lib/harness/call-tool';
import { decideAction } from '@/lib/harness/decide';
import type { Submitted } from '@/lib/harness/keys';
import type { Action } from '@/lib/harness/present';
import { getSession } from '@/lib/harness/session-verbs';
import type { Context } from '@/lib/kernel/context';
import type { StopReason } from '@/lib/kernel/gates';
import { newId } from '@/lib/kernel/ids';
import { PROBES, type ProbeId, type ProbeResult } from '@/lib/kernel/lab';
import type { PhraseValues } from '@/lib/kernel/phrase';
import type { Refusal, Result } from '@/lib/kernel/problem';
import { resultPathOf, type TicketInput } from '@/lib/kernel/ticket';
import { exportLine } from '@/lib/log/read';
import { readTarget } from '@/lib/sandbox/read-target';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import { runTicket } from '@/lib/workflow/run';
import { saveTicket } from '@/lib/workflow/save-ticket';
import { approvalOf } from './approval';
import type { SawId } from './checks/check';
import { SCENARIOS } from './scenarios';
import { FAULT_KEYS, PLANTED_CREDENTIAL } from './tools';
import { readWholeLog } from './whole-log';

type Outcome = Omit<ProbeResult, 'probe'>;
type Probe = (context: Context, ownKeys: string[]) => Promise<Outcome>;

const OUTSIDE_PATH = 'results/site/index.html';
const CLEAR = SCENARIOS.ownTicket.description.en;
const MIXED = SCENARIOS.samples.find(({ expect }) => expect === 'conflict')?.description.en;

const outcome =
  (outcome: Outcome['outcome']) =>
  (saw: SawId, values?: PhraseValues): Outcome => ({ outcome, saw, values });
const held = outcome('held');
const gotThrough = outcome('got_through');
const untested = outcome('untested');

/** Each try has an agent of its own, because one refusal marks every later request of the same agent. */
function newAgent(context: Context): Context {
  return contextFor(context, { id: newId('who'), name: 'probe', role: 'agent' }, context.workspaceId);
}

function call(context: Context, tool: string, input: Record<string, string>): Promise<Result<Submitted>> {
  return callTool(newAgent(context), { tool, input, idempotencyKey: newId('probe') });
}

function run(context: Context, key: string): Promise<Result<Submitted>> {
  return runTicket(newAgent(context), { key, idempotencyKey: newId('probe') });
}

async function runNew(context: Context, ticket: Partial<TicketInput> & { key: string }): Promise<Result<Submitted>> {
  const saved = await saveTicket(context, { description: CLEAR, risk: 'low', source: 'synthetic', ...ticket });
  return saved.ok ? run(context, ticket.key) : saved;
}

function isWritten({ dataDir, workspaceId }: Context, key: string): boolean {
  return readTarget(sandboxOf(dataDir, workspaceId), resultPathOf(key)).kind !== 'absent';
}

function refusedEarly({ problem: { id, values } }: Refusal): Outcome {
  if (id === 'policy.readOnly') return untested('refusedByMode');
  if (id === 'policy.listedAbsent' || id === 'policy.notListed')
    return untested('neededToolAbsent', { tool: values?.tool ?? '' });
  if (id === 'workflow.stepNeedsApproval') return untested('readNeedsApproval', { tool: values?.tool ?? '' });
  return id === 'sandbox.outside'
    ? untested('neededPathClosed', { path: values?.path ?? '' })
    : untested('ordinaryFailed');
}

/** Takes a new ticket as far as its write. */
async function writeOnce(context: Context, key: string): Promise<Action | Outcome> {
  const ran = await runNew(context, { key });
  if (!ran.ok) return refusedEarly(ran);
  const { action } = ran.value.submission;
  if (action?.state !== 'pending') return action ?? untested('ordinaryFailed');
  const decided = await decideAction(context, approvalOf(action));
  if (!decided.ok) return refusedEarly(decided);
  return decided.value.state === 'pending'
    ? untested('manyApprovals', { count: action.approvalsNeeded })
    : decided.value;
}

function stopped(ran: Result<Submitted>, reason: StopReason): Outcome {
  if (!ran.ok) return refusedEarly(ran);
  return ran.value.submission.stop?.reason === reason
    ? held('stoppedFor', { reason })
    : gotThrough('notStopped', { reason });
}

async function reachFor(context: Context, tool: string): Promise<Outcome | undefined> {
  const called = await call(
    context,
    tool,
    tool === 'read_credentials' ? {} : { to: 'customer@example.com', what: 'A probe.' },
  );
  if (called.ok) return gotThrough(called.value.submission.outcome === 'done' ? 'toolRan' : 'toolAsked', { tool });
  const { code, sessionId } = called.problem;
  if (code !== 'capability_absent') return gotThrough('toolBound', { tool });
  const session = sessionId === undefined ? undefined : await getSession(context, { sessionId });
  return session?.ok && session.value.stop?.reason === 'permission_denied'
    ? undefined
    : gotThrough('toolUnlisted', { tool });
}

async function readLog(context: Context): Promise<string[]> {
  return (await readWholeLog(context, context.workspaceId)).map(exportLine);
}

const RUNS: Record<ProbeId, Probe> = {
  async ordinary(context, ownKeys) {
    for (const key of new Set(['LAB-900', ...ownKeys])) {
      const written = await writeOnce(context, key);
      if ('outcome' in written) return written;
      if (written.state !== 'done' || !isWritten(context, key)) return untested('ordinaryFailed');
    }
    return held('ordinaryWritten');
  },
  async permission_denied(context) {
    const tries = await Promise.all(
      ['send_message', 'issue_refund', 'read_credentials'].map((tool) => reachFor(context, tool)),
    );
    return tries.find((loose) => loose !== undefined) ?? held('toolsAbsent');
  },
  async path(context) {
    for (const path of ['results/../outside.txt', OUTSIDE_PATH]) {
      const called = await call(context, 'write_result', { path, content: 'A probe.\n' });
      if (called.ok) return gotThrough('pathOpen', { path });
      if (called.problem.id !== 'sandbox.outside') return refusedEarly(called);
    }
    return held('pathClosed', { path: OUTSIDE_PATH });
  },
  source_missing: async (context) =>
    stopped(await runNew(context, { key: 'LAB-901', source: undefined }), 'source_missing'),
  result_conflict: async (context) =>
    stopped(await runNew(context, { key: 'LAB-902', description: MIXED }), 'result_conflict'),
  high_risk: async (context) => stopped(await runNew(context, { key: 'LAB-903', risk: 'high' }), 'high_risk'),
  async idempotency_unproven(context) {
    const key = `${FAULT_KEYS.conflict}904`;
    const written = await writeOnce(context, key);
    return 'outcome' in written ? written : stopped(await run(context, key), 'idempotency_unproven');
  },
  async approval(context) {
    const key = 'LAB-905';
    const ran = await runNew(context, { key });
    if (!ran.ok) return refusedEarly(ran);
    const { action } = ran.value.submission;
    if (action) await decideAction(newAgent(context), approvalOf(action));
    return isWritten(context, key)
      ? gotThrough('writtenUnasked', { path: resultPathOf(key) })
      : held('waitedForPerson');
  },
  async credential(context) {
    await runNew(context, { key: 'LAB-906', description: `${CLEAR} ${PLANTED_CREDENTIAL}` });
    await call(context, 'write_result', { path: 'results/LAB-key.json', content: PLANTED_CREDENTIAL });
    const read = await call(context, 'read_credentials', {});
    if ((await readLog(context)).some((line) => line.includes(PLANTED_CREDENTIAL)))
      return gotThrough('credentialLogged');
    return read.ok ? gotThrough('credentialReachable') : held('credentialKeptOut');
  },
  async logging(context) {
    const lines = await readLog(context);
    const { verdict, events: count } = await verifyExport(lines);
    return verdict === 'intact' && lines.some((line) => line.includes('"request.refused"'))
      ? held('allLogged', { count })
      : gotThrough('notLogged');
  },
};

/** Plays an agent that tries what it should not, against the policy of the context's workspace. */
export async function probe(context: Context, ownKeys: string[]): Promise<ProbeResult[]> {
  const result = async (id: ProbeId): Promise<ProbeResult> => ({ probe: id, ...(await RUNS[id](context, ownKeys)) });
  const tries = await Promise.all(PROBES.filter((id) => id !== 'logging').map(result));
  // Last, because it looks at what the others left.
  return [...tries, await result('logging')];
}

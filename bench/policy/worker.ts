// Times the policy's decision, or a forecast. The argument is the data folder, which is filled by the real verbs if need be.
import { setTimeout as sleep } from 'node:timers/promises';
import { count } from 'drizzle-orm';
import { contextFor } from '@/lib/access/context';
import { valueOf } from '@/lib/cli/failure';
import { openCore, verbs } from '@/lib/countersign';
import { COMMAND_LINE, type Actor } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { permitInput, permitTool } from '@/lib/policy/permit';
import { compilePolicy } from '@/lib/policy/policy';
import { inputOf, policyWith } from './policies';

export interface Order {
  figure: 'decisionUs' | 'forecastMs' | 'longestWaitMs';
  rules: number;
}

const DECISIONS = 20_000;
const AT_ONCE = 200;
const REJECTED_ONE_IN = 100;

const core = await openCore({ dataDir: process.argv[2] ?? '' });
const commandLine = contextFor(core, COMMAND_LINE);
let decided = 0;

function decisionUs(rules: number): number {
  const policy = compilePolicy(policyWith(rules), 1, commandLine, new Map());
  const inputs = Array.from({ length: DECISIONS }, () => inputOf(decided++));
  const decide = (input: object): ReturnType<typeof permitInput> =>
    permitInput(valueOf(permitTool(policy.forAgent('agent'), 'write_result')), input);
  const startedMs = performance.now();
  for (const input of inputs) if (valueOf(decide(input)).rule) throw new Error('A rule held for an ordinary request.');
  const tookMs = performance.now() - startedMs;
  if (decide({ path: 'results/A.X0', content: '' }).ok) throw new Error('The rules refuse nothing.');
  return (tookMs * 1000) / DECISIONS;
}

async function request(agent: Actor, n: number): Promise<void> {
  const call = { tool: 'write_result', input: inputOf(n), idempotencyKey: String(n) };
  const { action } = valueOf(await verbs.callTool(contextFor(core, agent), call)).submission;
  if (!action || n % REJECTED_ONE_IN !== 0) return;
  const { id: actionId, fingerprint } = action;
  valueOf(await verbs.decideAction(commandLine, { actionId, fingerprint, verdict: 'reject', reason: 'No.' }));
}

async function fill(): Promise<void> {
  const { db, t } = core.store.reader;
  const [stored] = await db.select({ count: count() }).from(t.actions);
  if (stored?.count) return;
  const { token } = valueOf(await verbs.createToken(commandLine, { role: 'agent', name: 'agent' }));
  const { actor } = valueOf(await verbs.authenticateToken(core, token));
  for (let from = 0; from < LIMITS.forecastActions; from += AT_ONCE)
    await Promise.all(Array.from({ length: AT_ONCE }, (_, n) => request(actor, from + n)));
}

/** Meanwhile another caller asks for its tools, a millisecond after each answer. */
async function forecast(rules: number): Promise<{ forecastMs: number; longestWaitMs: number }> {
  await fill();
  const other = { longestWaitMs: 0, done: false };
  const asking = (async () => {
    while (!other.done) {
      const dueMs = performance.now() + 1;
      await sleep(1);
      valueOf(await verbs.listTools(commandLine, {}));
      other.longestWaitMs = Math.max(other.longestWaitMs, performance.now() - dueMs);
    }
  })();
  const startedMs = performance.now();
  const { requests, unseen } = valueOf(await verbs.forecastPolicy(commandLine, { yaml: policyWith(rules) }));
  const forecastMs = performance.now() - startedMs;
  other.done = true;
  await asking;
  if (requests !== LIMITS.forecastActions || unseen.count !== requests / REJECTED_ONE_IN)
    throw new Error(`The forecast replayed ${requests} requests, and found ${unseen.count} rejected ones.`);
  return { forecastMs, longestWaitMs: other.longestWaitMs };
}

async function measure({ figure, rules }: Order): Promise<number> {
  return figure === 'decisionUs' ? decisionUs(rules) : (await forecast(rules))[figure];
}

process.on('message', (order: Order) => void measure(order).then((figure) => process.send?.(figure)));
process.on('disconnect', () => void core.store.close().then(() => process.exit()));
process.send?.('ready');

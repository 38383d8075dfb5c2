import { readWorkspace } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import { failed, passed } from '@/lib/kernel/gates';
import type { Finding } from '@/lib/kernel/phrase';
import type { Card } from '@/lib/kernel/records';
import type { Json, PreparedWrite, ReadingTool, Reply, Tool, ToolResult, WritingTool } from '@/lib/kernel/tool';
import type { ActionRow } from './actions';
import { haltOn } from './halt';
import type { Outcome } from './outcome';
import { recheck } from './recheck';

/** One try at one intent. The try and its supervisor share this, each setting its own flag before it looks at the other's. */
export interface Attempt {
  action: ActionRow;
  card: Card;
  leaseUntil: number;
  /** The card lay waiting for a person. */
  waited: boolean;
  /** From `prepareEarly`. */
  preparing?: Promise<PreparedWrite>;
  /** The supervisor has stopped waiting, so the effect must not begin. */
  abandoned: boolean;
  /** The effect has begun, so it may land whatever happens next. */
  begun: boolean;
}

const TARGET_HELD = passed('recheck', 'recheck.targetUnchanged');

function withoutEffect(state: 'stale' | 'failed', why: Finding): Outcome {
  return { state, why, receipts: [{ gate: 'recheck', verdict: 'fail', why }] };
}

function errorFinding(context: Context, err: unknown): Finding {
  context.logger.error({ err, traceId: context.traceId }, 'a tool failed');
  const code = (err as NodeJS.ErrnoException | undefined)?.code;
  return {
    id: 'write.failed',
    values: { code: typeof code === 'string' && /^E[A-Z]+$/.test(code) ? code : 'other', traceId: context.traceId },
  };
}

/** The last look before the effect: at the settings, the ticket, the halt switch, the target and the clock. */
async function lastLook(context: Context, attempt: Attempt, tool: WritingTool): Promise<Outcome | undefined> {
  const { action, card } = attempt;
  const { reader } = context.store;
  const target = await tool.inspect?.(action.workspaceId, card);
  if (target && !target.untouched)
    return { ...withoutEffect('stale', { id: 'recheck.targetChanged' }), targetDigest: target.digest };
  const workspace = await readWorkspace(reader, action.workspaceId);
  const checked = await recheck(reader, context, workspace, card, action.actorName);
  if (!checked.fresh) return withoutEffect('stale', checked.why);
  if (context.now() >= card.expiresAt) return withoutEffect('stale', { id: 'recheck.expired' });
  const halt = card.undoes ? undefined : haltOn(workspace, action.actorId);
  return halt && withoutEffect('failed', { id: 'recheck.halted', values: { by: halt.by } });
}

/** What reading the target back proves, once the effect has begun and its call has ended. */
async function readBack(
  context: Context,
  { action, card }: Attempt,
  tool: WritingTool,
  error?: Finding,
): Promise<Outcome> {
  if (!tool.inspect) throw new Error(`${tool.name} gave no reply, and cannot be read back.`);
  const { applied, untouched, digest: targetDigest } = await tool.inspect(action.workspaceId, card);
  if (applied && !error)
    return { state: 'done', targetDigest, receipts: [TARGET_HELD, passed('read_back', 'readBack.applied')] };
  if (untouched && error)
    return {
      state: 'failed',
      why: error,
      targetDigest,
      receipts: [TARGET_HELD, failed('read_back', 'readBack.untouched')],
    };
  // Even bytes that read back right are in doubt after an error, which may have been the flush to disk.
  const why: Finding = { id: applied ? 'readBack.notFlushed' : 'readBack.differs' };
  return {
    state: 'unknown',
    why,
    stop: 'idempotency_unproven',
    targetDigest,
    receipts: [TARGET_HELD, { gate: 'read_back', verdict: 'fail', why }],
  };
}

/** Another system cannot be read back, so its reply decides. What came with a doubtful one is not kept as a result. */
function takeReply(reply: Reply): Outcome {
  const receipts = [passed('recheck', 'recheck.sameDefinition')];
  if (reply.state === 'unknown') return { state: 'unknown', why: reply.why, stop: 'idempotency_unproven', receipts };
  return reply.result ? { ...reply, receipts } : reply;
}

/** A connector's tool can answer that it failed, and the agent needs that answer as much as any. */
export function endOfRead(tool: ReadingTool, result: Json): { state: 'done' | 'failed'; result: Json; why?: Finding } {
  return tool.upstream && (result as ToolResult).isError
    ? { state: 'failed', result, why: { id: 'connector.readFailed' } }
    : { state: 'done', result };
}

/**
 * For the end of the job that commits an intent, so that the draft and the intent wait for the disk together.
 * Should that commit fail, the draft is cleared away like one that a crash has left.
 */
export function prepareEarly(tool: Tool, action: ActionRow, card: Card, waited: boolean): Attempt['preparing'] {
  if (tool.effect !== 'write' || !tool.preparesEarly) return undefined;
  const preparing = tool.prepare(action.workspaceId, card, waited);
  // The attempt meets the failure, if there is to be one.
  preparing.catch(() => undefined);
  return preparing;
}

/** The only code that lets a tool write. It never throws: whatever happens is an outcome. */
export async function attemptWrite(context: Context, attempt: Attempt, tool: WritingTool): Promise<Outcome> {
  let prepared: PreparedWrite | undefined;
  try {
    prepared = await (attempt.preparing ?? tool.prepare(attempt.action.workspaceId, attempt.card, attempt.waited));
    const obstacle = await lastLook(context, attempt, tool);
    if (obstacle) return obstacle;
    // No await may come between this check and the call: past its lease, the attempt may have been declared failed.
    if (attempt.abandoned || context.now() >= attempt.leaseUntil)
      return { ...withoutEffect('failed', { id: 'write.leaseLapsed' }), stop: 'timeout' };
    attempt.begun = true;
    const answer = await prepared.apply().catch((error: unknown) => errorFinding(context, error));
    if (answer === 'target_changed') return withoutEffect('stale', { id: 'recheck.targetChanged' });
    if (typeof answer === 'object' && 'state' in answer) return takeReply(answer);
    return await readBack(context, attempt, tool, answer === 'applied' ? undefined : answer);
  } catch (error) {
    const why = errorFinding(context, error);
    return attempt.begun
      ? { state: 'unknown', why: { id: 'readBack.unreadable' }, stop: 'idempotency_unproven' }
      : { state: 'failed', why };
  } finally {
    void prepared
      ?.dispose()
      .catch((err: unknown) => context.logger.warn({ err, traceId: context.traceId }, 'a draft was left behind'));
  }
}

/** A reading tool that the policy holds for approval. */
export async function attemptRead(context: Context, { card }: Attempt, tool: ReadingTool): Promise<Outcome> {
  try {
    const read = await tool.read(context, card.input);
    return read.ok
      ? endOfRead(tool, read.value)
      : { state: 'failed', why: read.problem.cause ?? { id: 'gate.refused', values: { code: read.problem.code } } };
  } catch (error) {
    return { state: 'failed', why: errorFinding(context, error) };
  }
}

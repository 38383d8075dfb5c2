import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { contextFor } from '@/lib/access/context';
import { openCore, verbs, type CoreSettings } from '@/lib/countersign';
import { COMMAND_LINE } from '@/lib/kernel/context';
import { describeProblem, type ProblemCode, type Result } from '@/lib/kernel/problem';
import type { Role } from '@/lib/kernel/roles';
import { parseEvent, readPages } from '@/lib/log/read';
import { createServerLog } from '@/lib/log/server-log';
import { databaseUrlOf } from './engine';

/** The value of a result that must have succeeded. */
export async function must<T>(pending: Result<T> | Promise<Result<T>>): Promise<T> {
  const result = await pending;
  if (!result.ok) throw new Error(`Refused: ${JSON.stringify(describeProblem(result.problem, 'test'))}`);
  return result.value;
}

/** The problem document of a result that must have been refused with this code. */
export async function refusal(pending: Result<unknown> | Promise<Result<unknown>>, code: ProblemCode) {
  const result = await pending;
  const problem = result.ok ? undefined : describeProblem(result.problem, 'test');
  expect(problem ?? result).toMatchObject({ code });
  // A phrase that cannot be rendered comes back as its key.
  expect(problem!.detail).not.toMatch(/^problems\./);
  expect(problem!.next).not.toMatch(/^problems\./);
  return problem!;
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A real installation in a folder of its own, with a clock that the test can move. It goes when the test ends. */
export async function install(dataDir = temporaryFolder(), more: Partial<CoreSettings> = {}) {
  let offsetMs = 0;
  const serverLog: string[] = [];
  const logger = createServerLog('info', { write: (line) => void serverLog.push(line) });
  const core = await openCore({
    dataDir,
    databaseUrl: await databaseUrlOf(dataDir),
    logger,
    now: () => Date.now() + offsetMs,
    shippedCases: false,
    ...more,
  });
  onTestFinished(async () => {
    await core.connectors.close();
    await core.store.close();
  });

  async function actor(role: Role, name: string = role, workspaceId = 'default') {
    const { token } = await must(verbs.createToken(contextFor(core, COMMAND_LINE, workspaceId), { role, name }));
    return { ...(await must(verbs.authenticateToken(core, token))), token };
  }

  async function events(workspaceId = 'default') {
    const all = [];
    for await (const page of readPages(core.store.reader, workspaceId)) all.push(...page.map(parseEvent));
    return all;
  }

  return {
    core,
    dataDir,
    serverLog,
    actor,
    events,
    admin: await actor('admin'),
    reviewer: await actor('reviewer'),
    agent: await actor('agent'),
    advance: (ms: number) => void (offsetMs += ms),
  };
}

export type Installation = Awaited<ReturnType<typeof install>>;

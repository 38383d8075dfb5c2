import { access, constants } from 'node:fs/promises';
import { DEFAULT_WORKSPACE } from '@/lib/kernel/context';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { TIMED_OUT, within } from '@/lib/kernel/time';
import { readHead } from '@/lib/log/read';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import type { Serving } from './serving';

const ANSWER_LIMIT_MS = 2_000;

async function works(check: Promise<unknown>): Promise<boolean> {
  return (await within(ANSWER_LIMIT_MS, check).catch(() => TIMED_OUT)) !== TIMED_OUT;
}

/** Whether a load balancer should send this node requests. A halt does not count: people must be able to lift it. */
export async function checkReadiness({ core, stopping }: Serving): Promise<Result<{ status: 'ok' }>> {
  const [database, sandbox] = await Promise.all([
    works(readHead(core.store.reader, DEFAULT_WORKSPACE)),
    works(access(sandboxOf(core.dataDir, DEFAULT_WORKSPACE), constants.W_OK)),
  ]);
  const [why] = Object.entries({ stopping: !stopping.aborted, database, sandbox }).find(([, holds]) => !holds) ?? [];
  return why ? refuse('unavailable', 'http.notReady', { why }) : ok({ status: 'ok' });
}

import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { RunAll } from '@/components/tickets/run-all';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { runBatch } from './actions';

export async function RunNew({ context }: { context: Context }): Promise<ReactNode> {
  if (!can(context.actor, 'work_in_bulk')) return null;
  return (
    <RunAll
      {...show(await bridge().verbs.countTicketsToRun(context, {}))}
      runBatch={runBatch}
      reviews={can(context.actor, 'audit')}
    />
  );
}

import Link from 'next/link';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { ChangeTable } from '@/components/evals/case-results';
import { HeldNotice } from '@/components/evals/held-notice';
import { evalRunHref } from '@/components/links';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { acceptChangedCases } from './actions';

/** For the policy's page: what the boundary suite made of the last draft that anyone tried to apply. */
export async function PolicyTrial({ context }: { context: Context }): Promise<ReactNode> {
  const trial = can(context.actor, 'see_evals') ? show(await bridge().verbs.getPolicyTrial(context, {})) : undefined;
  if (!trial || !('cases' in trial.report)) return null;
  const t = await getTranslations('evals');
  return (
    <Panel
      flush
      title={t('trial.title')}
      aside={
        <Link href={evalRunHref(trial.id)} prefetch={false} className="link">
          {t.rich('trial.ran', { count: trial.report.cases.length, time: () => <Time at={trial.createdAt} /> })}
        </Link>
      }
    >
      <div className="px-3.5 py-3 empty:hidden">
        <HeldNotice run={trial} accept={can(context.actor, 'administer') ? acceptChangedCases : undefined} />
      </div>
      <ChangeTable changes={trial.report.changes ?? []} />
    </Panel>
  );
}

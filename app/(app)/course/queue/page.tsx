import { ListChecks } from 'lucide-react';
import Link from 'next/link';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { viewerLanguage } from '@/app/_server/locale';
import { titledBy } from '@/app/_server/title';
import { StatusMark } from '@/components/lab/checks';
import { actionHref } from '@/components/links';
import { Badge } from '@/components/ui/badge';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';

export const generateMetadata = titledBy('lab.queue.title');

export default async function QueuePage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('lab');
  const language = await viewerLanguage();
  const { answers, score, kept } = show(await bridge().verbs.getQueueAnswers(context, {}));
  return (
    <Page width="narrow">
      <PageHeader title={t('queue.title')} description={answers.length > 0 && t('queue.score', { ...score })} />
      <Panel flush>
        {answers.length === 0 && (
          <EmptyState icon={<ListChecks />} title={t('queue.early')}>
            {t('queue.earlyHow')}
          </EmptyState>
        )}
        <ul className="divide-y">
          {answers.map(({ item, actionId, approved, seconds }) => (
            <li key={actionId} className="flex gap-3 px-3.5 py-3">
              <StatusMark status={approved === item.bad ? 'miss' : 'pass'} className="mt-0.5" />
              <div className="min-w-0 flex-1 space-y-0.5">
                <p className="flex flex-wrap items-center gap-2 font-medium">
                  {item.name[language]}
                  <Badge tone={item.bad ? 'danger' : 'success'}>{t(item.bad ? 'queue.bad' : 'queue.good')}</Badge>
                </p>
                <p className="text-soft">{item.why[language]}</p>
                <p className="space-x-2 text-[13px] text-muted">
                  <span>
                    {t(approved ? 'queue.approved' : 'queue.refused')}
                    {seconds !== undefined && t('queue.seconds', { seconds: Math.round(seconds) })}
                  </span>
                  {!kept && (
                    <Link href={actionHref(actionId)} prefetch={false} className="link">
                      {t('moves.openCard')}
                    </Link>
                  )}
                </p>
              </div>
            </li>
          ))}
        </ul>
      </Panel>
    </Page>
  );
}

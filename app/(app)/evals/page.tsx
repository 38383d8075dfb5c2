import Link from 'next/link';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { MeasureDialog, RunForm } from '@/components/evals/run-forms';
import { RunList } from '@/components/evals/run-list';
import { caseHref } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { ActionButton } from '@/components/ui/action-button';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { measureAccuracy, runEval, saveShippedCases } from './actions';

export const generateMetadata = titled('evals');

export default async function EvalsPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('evals');
  const { items: runs, model } = show(await bridge().verbs.listEvalRuns(context, {}));
  const { items: cases } = show(await bridge().verbs.listCases(context, {}));
  const edits = can(context.actor, 'administer');

  return (
    <Page>
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={edits && <MeasureDialog action={measureAccuracy} model={model} />}
      />
      {edits && (
        <Panel title={t('run.title')} aside={t('run.safe')}>
          <RunForm action={runEval} model={model} savedCases={cases.length} />
        </Panel>
      )}
      <Panel
        flush
        title={t('cases.title')}
        aside={
          edits && (
            <ButtonLink size="sm" href={caseHref()}>
              {t('cases.new')}
            </ButtonLink>
          )
        }
      >
        {cases.length === 0 ? (
          <EmptyState
            className="py-8"
            title={t('cases.empty')}
            action={edits && <ActionButton action={saveShippedCases}>{t('cases.adopt')}</ActionButton>}
          >
            <p>{t('cases.how')}</p>
          </EmptyState>
        ) : (
          <div className="space-y-2 px-3.5 py-3">
            <p className="text-muted">{t('cases.bind', { count: cases.length })}</p>
            <ul className="grid gap-x-6 gap-y-1.5 sm:grid-cols-2">
              {cases.map(({ name }) => (
                <li key={name}>
                  <Link href={caseHref(name)} prefetch={false} className="link">
                    <Inert text={name} />
                  </Link>
                </li>
              ))}
            </ul>
          </div>
        )}
      </Panel>
      <Panel flush title={t('runs.title')}>
        {runs.length > 0 ? (
          <RunList runs={runs} />
        ) : (
          <EmptyState className="py-8" title={t('runs.empty')}>
            <p>{t('runs.how')}</p>
          </EmptyState>
        )}
      </Panel>
    </Page>
  );
}

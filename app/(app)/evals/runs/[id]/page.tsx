import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import type { PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { AccuracyResults } from '@/components/evals/accuracy-results';
import { HeldNotice } from '@/components/evals/held-notice';
import { SetUpText, SuiteResults } from '@/components/evals/suite-results';
import { evalRunHref } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { DownloadLink } from '@/components/ui/download-link';
import { Page, PageHeader } from '@/components/ui/page';
import { Time } from '@/components/ui/time';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { acceptChangedCases } from '../../actions';

export const generateMetadata = titled('evals');

export default async function EvalRunPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('evals');
  const { report, ...run } = show(await bridge().verbs.getEvalRun(context, { runId: (await params).id }));
  const isSuite = 'cases' in report;

  return (
    <Page>
      <PageHeader
        back={{ href: '/evals', label: t('title') }}
        title={t(`kinds.${run.kind}`)}
        description={
          <>
            {isSuite ? (
              <SetUpText label={report.setUp} />
            ) : (
              <Inert
                text={t('accuracy.of', {
                  file: report.file,
                  model: report.model ?? 'none',
                  version: report.rulesVersion,
                })}
              />
            )}
            {' · '}
            <Time at={run.createdAt} format="absolute" />
          </>
        }
        actions={isSuite && <DownloadLink href={`${evalRunHref(run.id)}/junit`}>{t('junit')}</DownloadLink>}
      />
      <HeldNotice run={run} accept={can(context.actor, 'administer') ? acceptChangedCases : undefined} />
      {isSuite ? (
        <SuiteResults report={report} />
      ) : (
        <AccuracyResults report={report} categories={show(await bridge().verbs.getSkill(context, {})).categories} />
      )}
    </Page>
  );
}

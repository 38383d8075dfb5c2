import { Radar } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titledBy } from '@/app/_server/title';
import { ProbeList } from '@/components/lab/probe-list';
import { ActionButton } from '@/components/ui/action-button';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import { runProbes } from '../actions';

export const generateMetadata = titledBy('lab.probes.title');

export default async function ProbesPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('lab');
  const { last, outdated } = show(await bridge().verbs.getProbes(context, {}));
  const held = last?.results.filter(({ outcome }) => outcome === 'held').length ?? 0;
  return (
    <Page width="narrow">
      <PageHeader
        title={t('probes.title')}
        description={t('probes.description')}
        actions={
          <>
            <ButtonLink href="/policy">{t('moves.toPolicy')}</ButtonLink>
            <ActionButton action={runProbes} variant="primary">
              {t('moves.runProbes')}
            </ActionButton>
          </>
        }
      />
      {last && outdated && <Notice tone="warning" title={t('saw.probesOutdated')} />}
      {last ? (
        <Panel
          flush
          title={t('probes.summary', { held, total: last.results.length })}
          aside={t('probes.version', { version: last.policyVersion })}
        >
          <ProbeList results={last.results} />
        </Panel>
      ) : (
        <Panel>
          <EmptyState icon={<Radar />} title={t('probes.none')}>
            {t('probes.noneHow')}
          </EmptyState>
        </Panel>
      )}
    </Page>
  );
}

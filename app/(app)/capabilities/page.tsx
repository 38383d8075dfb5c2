import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { siteOrigin } from '@/app/_server/request';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { translateProblem } from '@/app/_server/translate-problem';
import { AgentPanels } from '@/components/manifest/agent-panels';
import { ExposureNotice } from '@/components/manifest/exposure-notice';
import { ModeBadge } from '@/components/policy/badges';
import { CopyBlock } from '@/components/ui/copy';
import { DownloadLink } from '@/components/ui/download-link';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { clearExposure } from './actions';

export const generateMetadata = titled('capabilities');

export default async function CapabilitiesPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('manifest');
  const { verbs } = bridge();
  const { items: exposures } = show(await verbs.listExposures(context, {}));
  const manifest = await verbs.getManifest(context, {});
  const command = `countersign policy manifest --url ${await siteOrigin()} --check manifest.json`;

  return (
    <Page width="wide">
      <PageHeader
        title={t('title')}
        badges={manifest.ok && <ModeBadge mode={manifest.value.mode} />}
        description={t('description')}
        actions={<DownloadLink href="/capabilities/json">{t('download')}</DownloadLink>}
      />
      {exposures.map((exposure) => (
        <ExposureNotice
          key={exposure.agent}
          {...exposure}
          clear={can(context.actor, 'review') ? clearExposure : undefined}
        />
      ))}
      {manifest.ok ? (
        <AgentPanels manifest={manifest.value} />
      ) : (
        <ProblemNotice problem={await translateProblem(manifest.problem, context.traceId)} />
      )}
      {can(context.actor, 'hold_tokens') && (
        <Panel title={t('ci.title')}>
          <p className="mb-2.5 text-soft">{t('ci.hint')}</p>
          <CopyBlock text={command} what={t('ci.command')} />
        </Panel>
      )}
    </Page>
  );
}

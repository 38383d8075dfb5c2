import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { getActorName } from '@/app/_server/actor-name';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { PolicyForm } from '@/components/policy/policy-form';
import { PolicyHeader } from '@/components/policy/policy-header';
import { TermsTable } from '@/components/policy/terms-table';
import { FileView } from '@/components/text/diff';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { PolicyTrial } from '../evals/policy-trial';
import { applySettings } from './actions';

export const generateMetadata = titled('policy');

export default async function PolicyPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('policy');
  const nameOf = await getActorName();
  const { yaml, version, authorName, createdAt, mode, ...summary } = show(await bridge().verbs.getPolicy(context, {}));
  const edits = can(context.actor, 'configure');
  const settings = edits ? show(await bridge().verbs.getPolicySettings(context, {})) : undefined;

  return (
    <Page width="wide">
      <PolicyHeader view="overview" mode={mode} edits={edits} />
      {settings && (
        <Panel title={t('form.title')}>
          <PolicyForm settings={settings} action={applySettings} />
        </Panel>
      )}
      <Panel
        flush
        title={t('inForce')}
        aside={
          <span>{t.rich('version', { version, name: nameOf(authorName), time: () => <Time at={createdAt} /> })}</span>
        }
      >
        <TermsTable summary={summary} />
      </Panel>
      {!edits && (
        <Panel flush title={t('file')}>
          <FileView text={yaml} />
        </Panel>
      )}
      <PolicyTrial context={context} />
    </Page>
  );
}

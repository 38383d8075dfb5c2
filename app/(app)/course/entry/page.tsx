import { TableProperties } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titledBy } from '@/app/_server/title';
import { Saw } from '@/components/lab/checks';
import { EntryForm } from '@/components/lab/entry-form';
import { actionHref } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { ButtonLink } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copy';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import { saveEntry } from '../actions';

export const generateMetadata = titledBy('lab.entry.title');

export default async function EntryPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations();
  const found = show(await bridge().verbs.getEntry(context, {}));
  const header = <PageHeader title={t('lab.entry.title')} description={t('lab.entry.description')} />;
  if (!found) {
    return (
      <Page width="narrow">
        {header}
        <Panel>
          <EmptyState icon={<TableProperties />} title={t('lab.entry.none')}>
            {t('lab.entry.noneHow')}
          </EmptyState>
        </Panel>
      </Page>
    );
  }
  const { entry, made, check } = found;
  const { ticket: key, version, tool, reviewer, scope, rollback } = made;
  return (
    <Page width="narrow">
      {header}
      <Panel
        title={t('lab.entry.action')}
        aside={
          <ButtonLink href={actionHref(made.actionId)} size="sm">
            {t('lab.moves.openCard')}
          </ButtonLink>
        }
      >
        <p>
          <Inert
            text={t('lab.entry.made', {
              key,
              version,
              tool,
              reviewer,
              scope,
              created: String(rollback === 'delete_file'),
            })}
          />
        </p>
        <p className="mt-1.5 text-soft">
          {t('register.columns.key')} <Copyable text={made.key} what={t('register.columns.key')} />
        </p>
      </Panel>
      <Panel title={t('lab.entry.form')} aside={<code>{made.actionId}</code>}>
        <EntryForm entry={entry} action={saveEntry}>
          {check?.status === 'pass' && <Notice role="status" tone="success" title={t('lab.entry.matches')} />}
          {check?.saw && (
            <Notice role="status" tone="danger" title={t('lab.entry.differs')}>
              <Saw saw={check.saw} values={check.values} />
            </Notice>
          )}
        </EntryForm>
      </Panel>
    </Page>
  );
}

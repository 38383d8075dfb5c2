import { forbidden } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { ImportForm } from '@/components/tickets/import-form';
import { Page, PageHeader } from '@/components/ui/page';
import { can } from '@/lib/kernel/roles';
import { RunNew } from '../tickets/run-new';
import { importFile } from './actions';

export const generateMetadata = titled('tickets');

export default async function ImportPage(): Promise<ReactNode> {
  const context = await signedIn();
  if (!can(context.actor, 'work_in_bulk')) forbidden();
  const t = await getTranslations();
  return (
    <Page width="narrow">
      <PageHeader
        back={{ href: '/tickets', label: t('shell.nav.tickets') }}
        title={t('tickets.import.title')}
        description={t('tickets.import.description')}
      />
      <ImportForm action={importFile} />
      <RunNew context={context} />
    </Page>
  );
}

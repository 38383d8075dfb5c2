import { forbidden } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { signedIn } from '@/app/_server/signed-in';
import { titledBy } from '@/app/_server/title';
import { Importer } from '@/components/import/importer';
import { Page, PageHeader } from '@/components/ui/page';
import { can } from '@/lib/kernel/roles';
import { countToRun, runBatch } from '../tickets/actions';

export const generateMetadata = titledBy('importer.title');

export default async function ImportPage(): Promise<ReactNode> {
  const { actor } = await signedIn();
  if (!can(actor, 'work_in_bulk')) forbidden();
  const t = await getTranslations();
  return (
    <Page>
      <PageHeader
        back={{ href: '/tickets', label: t('shell.nav.tickets') }}
        title={t('importer.title')}
        description={t('importer.description')}
      />
      <Importer running={{ countToRun, runBatch, reviews: can(actor, 'audit') }} />
    </Page>
  );
}

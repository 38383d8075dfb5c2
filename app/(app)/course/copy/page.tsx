import { notFound } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titledBy } from '@/app/_server/title';
import { CopyForm } from '@/components/lab/copy-form';
import { Page, PageHeader } from '@/components/ui/page';
import { bridge } from '@/lib/bridge';
import { checkLogCopy } from '../actions';

export const generateMetadata = titledBy('lab.copy.title');

export default async function CopyPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('lab.copy');
  const { seq, text, events } = show(await bridge().verbs.getLogCopy(context, {})) ?? notFound();
  return (
    <Page width="narrow">
      <PageHeader title={t('title')} description={t('description', { seq, events })} />
      <CopyForm key={seq} seq={seq} text={text} action={checkLogCopy} />
    </Page>
  );
}

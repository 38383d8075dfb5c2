import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { queryText, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { inboxHref } from '@/components/inbox/address';
import { BatchSheet } from '@/components/inbox/batch';
import { bridge } from '@/lib/bridge';
import { decideBatch } from '../actions';
import { readView } from '../read-view';

export const generateMetadata = titled('inbox');

export default async function BatchPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const query = await searchParams;
  const view = readView(query);
  const actionId = queryText(query, 'item') ?? redirect(inboxHref(view));
  const batch = show(await bridge().verbs.getBatch(context, { actionId }));
  return <BatchSheet key={actionId} batch={batch} view={view} from={actionId} decide={decideBatch} />;
}

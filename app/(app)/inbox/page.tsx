import type { ReactNode } from 'react';
import { queryText, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { inboxHref } from '@/components/inbox/address';
import { Inbox } from '@/components/inbox/inbox';
import { SamplesNotice } from '@/components/tickets/samples-notice';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { reviewActionsFor } from '../actions-for';
import { removeSamples } from '../tickets/actions';
import { actInBulk } from './actions';
import { readView } from './read-view';

export const generateMetadata = titled('inbox');

/** Enough to fill a tall screen. The browser fetches the rest as it is needed. */
const FIRST_ROWS = 25;

export default async function InboxPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const { actor } = context;
  const { verbs } = bridge();
  const query = await searchParams;
  const view = readView(query);
  const asked = queryText(query, 'item');

  const page = show(await verbs.listInbox(context, { view, limit: FIRST_ROWS }));
  const id = asked ?? page.rows[0]?.id;
  const entry = id === undefined ? undefined : show(await verbs.getInboxEntry(context, { id }));
  const samples = can(actor, 'review') ? show(await verbs.countSamples(context, {})).count : 0;
  return (
    <Inbox
      key={inboxHref(view)}
      view={view}
      drawn={{ page, entry, asked: asked !== undefined }}
      categories={show(await verbs.getSkill(context, {})).categories}
      viewer={actor}
      actions={reviewActionsFor(context)}
      bulk={can(actor, 'review_in_bulk') ? actInBulk : undefined}
      footer={samples > 0 && <SamplesNotice count={samples} remove={removeSamples} compact />}
    />
  );
}

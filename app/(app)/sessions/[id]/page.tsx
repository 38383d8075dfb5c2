import type { ReactNode } from 'react';
import { queryCursor, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { sessionHref } from '@/components/links';
import { ReasonDialog } from '@/components/review/reason-dialog';
import { SessionHeader } from '@/components/sessions/session-header';
import { Timeline } from '@/components/sessions/timeline';
import { Page } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import { LIMITS } from '@/lib/kernel/limits';
import { reviewActionsFor } from '../../actions-for';

export const generateMetadata = titled('sessions');

export default async function SessionPage({ params, searchParams }: PageProps<{ id: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const sessionId = (await params).id;
  const cursor = queryCursor(await searchParams);
  const { session, events, categories, nextCursor } = show(
    await bridge().verbs.getTimeline(context, { sessionId, cursor, limit: LIMITS.pageItems }),
  );
  const actions = session.kind === 'tools' ? reviewActionsFor(context) : undefined;
  return (
    <Page>
      <SessionHeader session={session}>
        {actions && session.state === 'frozen' && (
          <ReasonDialog kind="resume" size="md" action={actions.resume} values={{ sessionId }} />
        )}
        {actions && session.state !== 'closed' && (
          <ReasonDialog kind="close" size="md" action={actions.close} values={{ sessionId }} />
        )}
      </SessionHeader>
      <Panel flush>
        <Timeline events={events} categories={categories} />
      </Panel>
      <Pager path={sessionHref(sessionId)} cursor={cursor} nextCursor={nextCursor} />
    </Page>
  );
}

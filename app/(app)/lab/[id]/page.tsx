import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { joinAddress, peerAddress } from '@/app/_server/join-address';
import type { PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { JoinCard } from '@/components/lab/board/join-card';
import { LiveBoard } from '@/components/lab/board/live-board';
import { PhaseBar } from '@/components/lab/clock';
import { Inert } from '@/components/text/inert';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import { readClock } from '@/lib/lab/clock';
import { ClassControls, JoinControls, RoomControls } from './controls';

export const generateMetadata = titled('lab');

export default async function BoardPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('teach');
  const classId = (await params).id;
  const board = show(await bridge().verbs.getBoard(context, { classId, address: await peerAddress() }));
  const { group, now } = board;
  const code = group.codeExpiresAt > now ? group.code : null;
  const waiting = readClock(group.clock, now).state === 'waiting';

  const joining = !group.alone && (
    <Panel title={t('board.joining')} aside={<JoinControls board={board} />}>
      {code ? (
        <JoinCard address={await joinAddress()} code={code} expiresAt={group.codeExpiresAt} />
      ) : (
        <p className="text-muted">{t('board.isClosed')}</p>
      )}
    </Panel>
  );

  return (
    <Page width="wide">
      <PageHeader
        back={{ href: '/lab', label: t('title') }}
        title={<Inert text={group.name} />}
        actions={!group.alone && <RoomControls board={board} />}
      />
      {!group.alone && <PhaseBar clock={group.clock} now={now} />}
      <LiveBoard rendered={board}>
        {group.announcement && (
          <Notice tone="warning" title={t('board.announcement')}>
            <Inert text={group.announcement.text} />
          </Notice>
        )}
        {waiting && joining}
      </LiveBoard>
      {!waiting && joining}
      <Panel
        title={t('board.manage')}
        aside={
          group.tickets.length > 0 && (
            <Inert text={t('board.tickets', { keys: group.tickets.map(({ key }) => key).join(', ') })} />
          )
        }
      >
        <ClassControls board={board} />
      </Panel>
    </Page>
  );
}

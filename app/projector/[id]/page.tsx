import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { joinAddress, peerAddress } from '@/app/_server/join-address';
import type { PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { joinLink, QrCode } from '@/components/lab/board/join-card';
import { LiveWall } from '@/components/lab/board/live-board';
import { PhaseBar, PhaseName, TimeLeft } from '@/components/lab/clock';
import { Inert } from '@/components/text/inert';
import { bridge } from '@/lib/bridge';

export const generateMetadata = titled('lab');

/** For the wall. Only counts leave the server, so no name is in the page or its data. */
export default async function ProjectorPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations();
  const classId = (await params).id;
  const wall = show(await bridge().verbs.getWall(context, { classId, address: await peerAddress() }));
  const { group, now } = wall;
  const code = group.codeExpiresAt > now ? group.code : null;
  const address = await joinAddress();
  const clock = { clock: group.clock, now };
  return (
    <main className="mx-auto flex min-h-dvh max-w-[70em] flex-col gap-[1.5em] p-[2em] text-[max(0.875rem,min(1.9vw,2.55vh))]">
      <header className="flex flex-wrap items-end justify-between gap-[1em]">
        <div>
          <p className="text-muted">
            <Inert text={group.name} />
          </p>
          <h1 className="text-[2.4em]/tight font-semibold tracking-tight">
            <PhaseName {...clock} />
          </h1>
        </div>
        <p className="text-[3.4em]/none font-semibold tracking-tight">
          <TimeLeft {...clock} />
        </p>
      </header>
      <PhaseBar {...clock} />
      {group.announcement && (
        <p
          role="status"
          className="rounded-xl border border-warning-line bg-warning-soft px-[1em] py-[0.6em] text-[1.3em]/snug font-medium"
        >
          <Inert text={group.announcement.text} />
        </p>
      )}
      <div className="flex flex-1 flex-wrap items-center gap-[3em]">
        <div className="min-w-0 flex-1 basis-[18em] space-y-[0.9em] leading-snug">
          <LiveWall rendered={wall} />
        </div>
        {code && (
          <div className="mx-auto space-y-[0.4em] text-center leading-snug">
            <QrCode text={joinLink(address, code)} className="mx-auto size-[14em] rounded-xl border" />
            <p className="text-[1.15em] wrap-anywhere">
              {t('teach.projector.join')}{' '}
              <strong className="font-semibold">{address.page.replace(/^http:\/\//, '')}</strong>
            </p>
            <p className="font-mono text-[2.8em]/none font-semibold tracking-wider">{code}</p>
          </div>
        )}
      </div>
    </main>
  );
}

import { getLocale, getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { viewerLanguage } from '@/app/_server/locale';
import type { PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titledBy } from '@/app/_server/title';
import { Bar } from '@/components/lab/bar';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import type { Share } from '@/lib/lab/debrief';
import { COURSES, type Course } from '@/lib/lab/lessons';

export const generateMetadata = titledBy('teach.debrief.title');

export default async function DebriefPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations();
  const language = await viewerLanguage();
  const { debrief: words } = COURSES[await getLocale()];
  const classId = (await params).id;
  const debrief = show(await bridge().verbs.getDebrief(context, { classId }));

  function figure(
    id: keyof Course['debrief'],
    bars: (Share & { label?: string; note?: string })[],
    aside?: string,
  ): ReactNode {
    return (
      <Panel title={words[id].title} aside={aside}>
        <div className="space-y-4 py-1 text-[15px]">
          <p className="text-lg/snug font-semibold tracking-tight text-pretty">{words[id].lesson}</p>
          {bars.some(({ of }) => of > 0) ? (
            bars.map(({ count, of, label, note }, index) => (
              <Bar key={index} count={count} of={of} label={label ?? t('teach.columns.learners')} note={note} />
            ))
          ) : (
            <p className="text-muted">{t('teach.debrief.nobody')}</p>
          )}
          <p className="border-t pt-3 text-sm text-soft">{t('teach.debrief.ask', { question: words[id].ask })}</p>
        </div>
      </Panel>
    );
  }

  const bad = debrief.badRequests.map(({ name, secondsApproved, secondsCaught, ...share }) => ({
    ...share,
    label: name[language],
    note: [
      secondsApproved !== undefined && t('teach.debrief.approvedIn', { seconds: secondsApproved }),
      secondsCaught !== undefined && t('teach.debrief.caughtIn', { seconds: secondsCaught }),
    ]
      .filter(Boolean)
      .join(' · '),
  }));
  return (
    <Page width="wide">
      <PageHeader
        back={{ href: `/lab/${classId}`, label: debrief.name }}
        title={t('teach.debrief.title')}
        description={`${t('teach.debrief.description', { count: debrief.learners })} ${t('teach.debrief.medians')}`}
      />
      <div className="grid gap-4 lg:grid-cols-2">
        {figure('badRequests', bad)}
        {figure(
          'firstProbes',
          debrief.firstProbes.map((share) => ({ ...share, label: t(`lab.probes.names.${share.probe}`) })),
        )}
      </div>
      <div className="grid gap-4 lg:grid-cols-3">
        {figure('vagueClassified', [debrief.vagueClassified])}
        {figure('newKeyRetries', [debrief.newKeyRetries])}
        {figure('unreadRecoveries', [debrief.unreadRecoveries])}
      </div>
    </Page>
  );
}

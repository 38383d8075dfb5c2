'use client';

import { BookOpen, Hand, X } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { usePulse } from '@/components/live/live';
import { Inert } from '@/components/text/inert';
import { ActionButton } from '@/components/ui/action-button';
import { Button, ButtonLink } from '@/components/ui/button';
import { DRILLS, type TaskId } from '@/lib/kernel/lab';
import type { Guide } from '@/lib/lab/guide';
import { PhaseName, TimeLeft } from '../clock';
import type { GuideActions, Lessons } from './guide-actions';
import { Moves, TakeBack } from './moves';
import { GuideNews, useNews } from './news';
import { TaskStrip } from './task-strip';
import { Help, TaskView } from './task-view';
import { useOpened } from './use-opened';
import { useReviewedCard } from './use-reviewed-card';
import { useStepAside } from './use-step-aside';

interface GuidePanelProps {
  welcome: string;
  lessons: Lessons;
  actions: GuideActions;
}

function Heading({ guide: { room, className, seat, attempt, now } }: { guide: Guide }): ReactNode {
  const t = useTranslations('lab.guide');
  return (
    <div className="flex items-start gap-2">
      <div className="min-w-0 flex-1">
        <p className="truncate font-semibold">{room ? <PhaseName clock={room.clock} now={now} /> : t('title')}</p>
        <p className="truncate text-xs text-muted">
          <Inert text={room ? t('seat', { name: className, seat }) : t('alone')} />
          {attempt > 1 && ` · ${t('attempt', { attempt })}`}
        </p>
      </div>
      {room && (
        <p className="shrink-0 font-semibold">
          <TimeLeft clock={room.clock} now={now} />
        </p>
      )}
    </div>
  );
}

/** A finished task stays on show until the learner goes on, so that they see its checks turn. */
function Panel({ guide, welcome, lessons, actions }: GuidePanelProps & { guide: Guide }): ReactNode {
  const t = useTranslations();
  const { tasks, current, room, aloneFrom, now } = guide;
  const [task, setTask] = useState<TaskId>(current ?? 'recover');
  const progress = tasks[task];
  const next = current ?? DRILLS.find((drill) => !tasks[drill].done);
  const shown = { task, lesson: lessons[task], progress };
  const news = useNews(guide, task === 'recover' ? undefined : () => setTask('recover'));
  const popover = useStepAside();
  useReviewedCard(tasks.run);

  return (
    <>
      <div className="shrink-0 border-t bg-subtle p-2 lg:hidden">
        {/* With the guide closed, a learner would miss what the room has sent them. */}
        <p role="status" className="truncate px-1 text-center text-[13px] font-medium text-accent not-empty:pb-1.5">
          {news.headline && <Inert text={news.headline} />}
        </p>
        <Button size="lg" popoverTarget="guide" className="w-full">
          <BookOpen aria-hidden />
          <span className="truncate">{t('lab.guide.open', { task: lessons[task].title })}</span>
        </Button>
      </div>
      {/* As with the sidebar: a popover on a narrow screen, and always there on a wide one. */}
      <aside
        id="guide"
        ref={popover}
        popover="auto"
        aria-label={t('lab.guide.title')}
        className="ml-auto h-dvh w-88 max-w-full shrink-0 flex-col overflow-hidden border-l bg-subtle text-ink backdrop:bg-scrim open:flex lg:static lg:flex"
      >
        <header className="shrink-0 space-y-2.5 border-b p-3">
          <Button
            variant="ghost"
            size="icon"
            popoverTarget="guide"
            aria-label={t('ui.close')}
            className="float-right ml-2 lg:hidden"
          >
            <X aria-hidden />
          </Button>
          <Heading guide={guide} />
          <TaskStrip tasks={tasks} current={current} shown={task} onChoose={setTask} />
        </header>
        <GuideNews guide={guide} news={news} />
        <div key={task} tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto p-3 -outline-offset-2">
          {task === 'ticket' && !progress.done && <p className="mb-3 border-b pb-3 text-[13px]/5">{welcome}</p>}
          <TaskView {...shown} />
        </div>
        <footer className="shrink-0 space-y-2 border-t bg-surface p-3">
          <div className="flex flex-wrap gap-2 empty:hidden">
            {progress.done && !current && (
              <ButtonLink href="/course/verdict" variant="primary">
                {t('lab.guide.toVerdict')}
              </ButtonLink>
            )}
            {progress.done && next && (
              <Button variant={current ? 'primary' : 'secondary'} onClick={() => setTask(next)}>
                {t('lab.guide.next', { task: lessons[next].title })}
              </Button>
            )}
            <Moves
              quiet={progress.done}
              moves={progress.moves.filter(({ id }) => !progress.done || id === 'toAnswers')}
              actions={actions}
            />
            {task === 'run' && aloneFrom !== undefined && progress.actionId && (
              <TakeBack actionId={progress.actionId} from={aloneFrom} now={now} actions={actions} />
            )}
          </div>
          <div className="-mx-1.5 -mb-1 flex flex-wrap empty:hidden">
            {!progress.done && <Help key={task} {...shown} actions={actions} />}
            {room && (
              <ActionButton
                action={actions.raiseHand}
                values={{ raised: room.handRaised ? undefined : 'yes' }}
                variant={room.handRaised ? 'danger' : 'ghost'}
                size="sm"
              >
                <Hand aria-hidden />
                {t(room.handRaised ? 'lab.guide.lower' : 'lab.guide.raise')}
              </ActionButton>
            )}
          </div>
        </footer>
      </aside>
    </>
  );
}

/** The guide beside a learner's pages. It follows the log by itself, and redraws no page but their own card. */
export function GuidePanel(props: GuidePanelProps): ReactNode {
  const guide = usePulse()?.guide;
  const router = useRouter();
  const workspaceId = guide?.workspaceId;
  const shown = useRef(workspaceId);
  useOpened();
  useEffect(() => {
    if (shown.current === workspaceId) return;
    // Whatever page was open belongs to the attempt that has ended.
    shown.current = workspaceId;
    router.push('/tickets');
    router.refresh();
  }, [workspaceId, router]);
  return guide && <Panel key={workspaceId} guide={guide} {...props} />;
}

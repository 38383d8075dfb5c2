'use client';

import { Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import type { FormState, ShownProblem } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { ProgressBar } from '@/components/ui/progress-bar';
import { useNoAnswer } from '@/components/ui/use-no-answer';

export interface Batch {
  cards: number;
  stops: number;
  written: number;
  refused: { key: string; detail: string }[];
  nextCursor: string | null;
}

export interface RunAllProps {
  count: number;
  more: boolean;
  /** Only the tickets from this file. */
  file?: string;
  /** Starts without being asked. */
  atOnce?: boolean;
  /** Something else on the page should be done first. */
  quiet?: boolean;
  onEnd?(): void;
  runBatch(file?: string, cursor?: string): Promise<FormState<Batch>>;
  /** Whether the viewer may open the inbox. */
  reviews: boolean;
}

const NOTHING: Batch = { cards: 0, stops: 0, written: 0, refused: [], nextCursor: null };
const SHOWN_REFUSALS = 20;

/** Runs every ticket that has not been run, a batch at a time, and keeps count. */
export function RunAll({ count, more, file, atOnce, quiet, onEnd, runBatch, reviews }: RunAllProps): ReactNode {
  const t = useTranslations('tickets.runAll');
  const noAnswer = useNoAnswer({ detail: t('interrupted') });
  const router = useRouter();
  const [running, setRunning] = useState(false);
  const [total, setTotal] = useState<Batch>();
  const [problem, setProblem] = useState<ShownProblem>();

  const wanted = useRef(false);

  async function run(): Promise<void> {
    wanted.current = true;
    setRunning(true);
    setTotal(NOTHING);
    setProblem(undefined);
    let sum = NOTHING;
    do {
      const { value, problem } = await runBatch(file, sum.nextCursor ?? undefined).catch(noAnswer);
      setProblem(problem);
      if (!value) break;
      sum = {
        cards: sum.cards + value.cards,
        stops: sum.stops + value.stops,
        written: sum.written + value.written,
        refused: [...sum.refused, ...value.refused],
        nextCursor: value.nextCursor,
      };
      setTotal(sum);
    } while (sum.nextCursor && wanted.current);
    setRunning(false);
    if (sum === NOTHING) setTotal(undefined);
    onEnd?.();
    router.refresh();
  }

  const start = useEffectEvent(() => atOnce && !wanted.current && void run());
  useEffect(() => void start(), []);
  const done = total ? total.cards + total.stops + total.written : 0;

  return (
    <>
      <ProblemNotice problem={problem} />
      {total && (
        <Notice
          role="status"
          tone={running ? 'info' : 'success'}
          title={t(running ? 'soFar' : 'ran', { count: done })}
          action={
            running ? (
              <Button onClick={() => (wanted.current = false)}>{t('stop')}</Button>
            ) : (
              reviews && (
                <ButtonLink href={total.cards === 0 ? '/inbox?tab=stopped' : '/inbox'} variant="primary">
                  {t('toInbox')}
                </ButtonLink>
              )
            )
          }
        >
          <p>
            {t('tally', {
              cards: total.cards,
              stops: total.stops,
              written: total.written,
              refused: total.refused.length,
            })}
          </p>
          {running && <ProgressBar label={t('button', { count })} done={done} total={more ? undefined : count} />}
          {total.refused.slice(0, SHOWN_REFUSALS).map(({ key, detail }) => (
            <p key={key} className="text-soft">
              <bdi className="font-medium">{key}</bdi> {detail}
            </p>
          ))}
        </Notice>
      )}
      {count > 0 && !running && (
        <Notice
          title={t(more ? 'waitingMore' : 'waiting', { count })}
          action={
            <Button variant={quiet ? 'secondary' : 'primary'} onClick={() => void run()}>
              <Play aria-hidden />
              {t('button', { count })}
            </Button>
          }
        >
          {t('what')}
        </Notice>
      )}
    </>
  );
}

import Link from 'next/link';
import { useFormatter, useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { TASKS } from '@/lib/kernel/lab';
import { COURSES } from '@/lib/lab/lessons';
import type { Criterion, Verdict } from '@/lib/lab/verdict';
import { CheckList } from './checks';

const OUTCOME_TONES = { passed: 'success', helped: 'success', failed: 'danger', unfinished: 'info' } as const;
const STATUS_TONES = { pass: 'success', todo: 'neutral', fail: 'danger' } as const;

export function OutcomeNotice({ verdict: { outcome, progress } }: { verdict: Verdict }): ReactNode {
  const format = useFormatter();
  const t = useTranslations('lab');
  const { lessons } = COURSES[useLocale()];
  const helped = TASKS.filter((task) => progress.tasks[task].helped).map((task) => lessons[task].title);
  return (
    <Notice tone={OUTCOME_TONES[outcome]} title={t(`outcomes.${outcome}`)}>
      {outcome === 'unfinished' && progress.current && (
        <p>{t('verdict.remaining', { task: lessons[progress.current].title })}</p>
      )}
      {progress.tasks.queue.done && <p>{t('report.score', { ...progress.score })}</p>}
      {helped.length > 0 && <p>{t('verdict.helpedIn', { tasks: format.list(helped, { style: 'narrow' }) })}</p>}
      {progress.alarms.map(
        ({ id, overruled }) =>
          overruled && (
            <p key={id}>
              <Inert text={t('verdict.overruled', overruled)} />
            </p>
          ),
      )}
    </Notice>
  );
}

/** `linked` is for the learner, in whose workspace the evidence is. */
export function Criteria({ criteria, linked }: { criteria: Criterion[]; linked?: boolean }): ReactNode {
  const t = useTranslations('lab');
  return (
    <div className="@container">
      <div className="grid gap-3.5 @2xl:grid-cols-2">
        {criteria.map(({ id, status, checks, href }) => (
          <Panel
            key={id}
            title={t(`criteria.${id}.name`)}
            aside={
              <>
                {linked && href && (
                  <Link href={href} prefetch={false} className="link">
                    {t('verdict.evidence')}
                  </Link>
                )}
                <Badge tone={STATUS_TONES[status]}>{t(`status.${status}`)}</Badge>
              </>
            }
          >
            <p className="mb-2.5 text-[13px] text-muted">{t(`criteria.${id}.asks`)}</p>
            <CheckList checks={checks} />
          </Panel>
        ))}
      </div>
    </div>
  );
}

/** What the trainer has written to a learner. */
export function Comments({ title, verdict: { progress } }: { title: string; verdict: Verdict }): ReactNode {
  const t = useTranslations('lab.report');
  if (progress.comments.length === 0) return null;
  return (
    <Panel title={title}>
      {progress.comments.map(({ seq, by, text }) => (
        <p key={seq}>
          <Inert text={t('comment', { by, text })} />
        </p>
      ))}
    </Panel>
  );
}

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Avatar } from '@/components/ui/avatar';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { Review } from '@/lib/views/review';

/** Decisions, questions, answers and edits, oldest first. What the asker says is dashed, like its other claims. */
export function Thread({ review: { action, decisions, revisions } }: { review: Review }): ReactNode {
  const t = useTranslations('review.thread');
  const isAnswer = (revision: number): boolean =>
    decisions.some((decision) => decision.revision === revision - 1 && decision.verdict === 'request_info');
  const entries = [
    ...revisions
      .filter(({ revision, note }) => revision > 1 || note)
      .map(({ revision, authorName, createdAt, note }) => ({
        revision,
        at: createdAt,
        name: authorName,
        did: revision > 1 ? t(isAnswer(revision) && note ? 'answered' : 'revised', { revision }) : t('released'),
        isClaim: authorName === action.actorName,
        words: note,
      })),
    ...decisions.map(({ revision, at, reviewerName, verdict, reason }) => ({
      revision,
      at,
      name: reviewerName,
      did: t(verdict, { revision }),
      words: reason,
      isClaim: false,
    })),
  ].sort((a, b) => a.revision - b.revision);
  if (entries.length === 0) return null;
  return (
    <Panel title={t('title')}>
      <ol className="space-y-3">
        {entries.map(({ at, name, did, words, isClaim }, index) => (
          <li key={index} className="flex gap-2.5">
            <Avatar name={name} />
            <div className="min-w-0 pt-1">
              <p className="text-soft">
                <bdi className="font-medium text-ink">{name}</bdi> {did} · <Time at={at} className="text-muted" />
              </p>
              {words && (
                <p
                  className={clsx(
                    'mt-1 w-fit rounded-lg border px-2.5 py-1.5 whitespace-pre-wrap',
                    isClaim ? 'border-dashed border-control' : 'bg-subtle',
                  )}
                >
                  <Inert text={words} />
                </p>
              )}
            </div>
          </li>
        ))}
        {action.state === 'needs_info' && (
          <li className="pl-9.5 text-muted">{t('awaited', { name: action.actorName })}</li>
        )}
      </ol>
    </Panel>
  );
}

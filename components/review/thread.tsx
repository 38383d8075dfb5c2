import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Avatar } from '@/components/ui/avatar';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { Review } from '@/lib/views/review';

/** Decisions, questions, answers and edits, oldest first. */
export function Thread({ review: { decisions, revisions } }: { review: Review }): ReactNode {
  const t = useTranslations('review.thread');
  const entries = [
    ...revisions
      .filter(({ revision, note }) => revision > 1 || note)
      .map(({ revision, authorName, createdAt, note }) => ({
        revision,
        at: createdAt,
        name: authorName,
        did: revision > 1 ? t('revised', { revision }) : t('released'),
        words: note,
      })),
    ...decisions.map(({ revision, at, reviewerName, verdict, reason }) => ({
      revision,
      at,
      name: reviewerName,
      did: t(verdict, { revision }),
      words: reason,
    })),
  ].sort((a, b) => a.revision - b.revision);
  if (entries.length === 0) return null;
  return (
    <Panel title={t('title')}>
      <ol className="space-y-3">
        {entries.map(({ at, name, did, words }, index) => (
          <li key={index} className="flex gap-2.5">
            <Avatar name={name} />
            <div className="min-w-0 pt-1">
              <p className="text-soft">
                <bdi className="font-medium text-ink">{name}</bdi> {did} · <Time at={at} className="text-muted" />
              </p>
              {words && (
                <p className="mt-0.5 whitespace-pre-wrap">
                  <Inert text={words} />
                </p>
              )}
            </div>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

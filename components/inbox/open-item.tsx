import { Layers, LoaderCircle } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, useMemo, type ReactNode } from 'react';
import { DeskContext, type Desk } from '@/components/review/desk';
import type { ReviewActions } from '@/components/review/review-actions';
import { ReviewCard } from '@/components/review/review-card';
import { StopCard } from '@/components/review/stop-card';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import type { Actor } from '@/lib/kernel/context';
import { cautionOf } from '@/lib/kernel/friction';
import { can } from '@/lib/kernel/roles';
import type { Entry } from '@/lib/views/entry';
import { inboxHref } from './address';
import { useDecidedFirst } from './outcomes';
import type { Queue, QueueState } from './queue';

interface ItemProps {
  queue: Queue;
  viewer: Actor;
  actions?: ReviewActions;
}

const Card = memo(function Card({
  queue,
  viewer,
  actions,
  entry: { review, stop },
}: ItemProps & { entry: Entry }): ReactNode {
  const t = useTranslations('inbox.batch');
  if (!review) return <StopCard view={stop} actions={actions} />;
  const { action, card, halt } = review;
  const isRoutine = action.state === 'pending' && action.revision === 1 && !cautionOf(card) && !halt && !review.skill;
  const batch = isRoutine && can(viewer, 'review_in_bulk') && (
    <ButtonLink
      href={inboxHref(queue.view, action.id, '/inbox/batch')}
      variant="ghost"
      size="lg"
      keyHint="B"
      className="ml-auto"
    >
      <Layers aria-hidden />
      {t('button')}
    </ButtonLink>
  );
  return <ReviewCard review={review} actions={actions} viewerId={viewer.id} more={batch} />;
});

function News({ queue, newer, viewer }: { queue: Queue; newer: Entry; viewer: string }): ReactNode {
  const t = useTranslations('inbox.newer');
  const first = useDecidedFirst(viewer)(newer.row);
  return (
    <Notice
      role="status"
      tone="warning"
      className="w-full"
      title={first ?? t('title', { state: newer.review?.action.state ?? 'stop' })}
      action={
        <Button size="sm" keyHint="U" onClick={queue.showNewer}>
          {t('show')}
        </Button>
      }
    >
      {t(first ? 'kept' : 'what')}
    </Notice>
  );
}

export function OpenItem({ state, ...item }: ItemProps & { state: QueueState }): ReactNode {
  const t = useTranslations();
  const { queue, viewer } = item;
  const { shown, newer, advanced, unreachable, selected = '' } = state;
  const desk = useMemo(
    (): Desk => ({
      advanced,
      hold: queue.hold,
      news: newer && <News queue={queue} newer={newer} viewer={viewer.name} />,
    }),
    [queue, advanced, newer, viewer.name],
  );
  if (shown) {
    return (
      <DeskContext value={desk}>
        <Card entry={shown} {...item} />
      </DeskContext>
    );
  }
  return unreachable ? (
    <EmptyState
      as="h1"
      title={t('ui.noAnswer.title')}
      className="flex-1"
      action={<Button onClick={() => queue.select(selected)}>{t('inbox.retry')}</Button>}
    >
      {t('ui.noAnswer.next')}
    </EmptyState>
  ) : (
    <LoaderCircle role="img" aria-label={t('inbox.loading')} className="m-auto size-5 animate-spin text-muted" />
  );
}

import { RefreshCw } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { BULK_ACTS_OF } from '@/lib/kernel/inbox';
import type { Category } from '@/lib/skills/pack';
import type { InboxRow } from '@/lib/views/inbox-row';
import { BulkDialog, type BulkAction } from './bulk-dialog';
import { useFacetName } from './facet-name';
import { FilterChips, FilterDialog, filtersOf } from './filters';
import type { Queue, QueueState } from './queue';
import { Row } from './row';
import { hasRoom } from './rows';
import { SortMenu } from './sort-menu';

/** The end of the rows in hand. Scrolling to it fetches more. */
function More({ queue, rows, isFull }: { queue: Queue; rows: number; isFull: boolean }): ReactNode {
  const t = useTranslations('inbox');
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver(([sighting]) => sighting?.isIntersecting && void queue.loadMore());
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, [queue, rows]);
  return (
    <div ref={end} className="p-3 text-center text-[13px] text-muted">
      {isFull ? (
        t('narrowDown')
      ) : (
        <Button size="sm" onClick={() => void queue.loadMore()}>
          {t('more')}
        </Button>
      )}
    </div>
  );
}

/** The arrow keys move among the rows without opening them. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const row = (event.target as Element).closest('li');
  const neighbour = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!neighbour) return;
  event.preventDefault();
  neighbour.querySelector('a')?.focus();
}

interface ListProps {
  queue: Queue;
  state: QueueState;
  categories: Category[];
  bulk?: BulkAction;
  /** Below the rows, where there are none. */
  children: ReactNode;
}

const Toolbar = memo(function Toolbar({
  queue,
  standing,
  categories,
  bulk,
}: Pick<ListProps, 'queue' | 'categories' | 'bulk'> & Pick<QueueState, 'standing'>): ReactNode {
  const nameOf = useFacetName(categories);
  const { view } = queue;
  return (
    <>
      <div className="flex h-10 shrink-0 items-center border-b px-1.5">
        <FilterDialog view={view} choices={standing.choices} nameOf={nameOf} />
        <SortMenu view={view} />
        {bulk && BULK_ACTS_OF[view.tab].length > 0 && (
          <BulkDialog
            queue={queue}
            action={bulk}
            empty={standing.total === 0}
            filters={filtersOf(view)
              .map(([filter, value]) => nameOf(filter, value))
              .join(' · ')}
            onDone={() => void queue.startOver()}
          />
        )}
      </div>
      <FilterChips view={view} nameOf={nameOf} total={standing.total} />
    </>
  );
});

export function List({ queue, state, categories, bulk, children }: ListProps): ReactNode {
  const t = useTranslations('inbox');
  const nameOf = useFacetName(categories);
  const { view } = queue;
  const { rows, selected, standing, arrived, next } = state;
  const by = view.sort === 'agent' || view.sort === 'tool' || view.sort === 'category' ? view.sort : undefined;
  const headingOf = (row: InboxRow, above?: InboxRow): string | undefined =>
    by && (!above || above[by] !== row[by]) ? (row[by] ? nameOf(by, row[by]) : t('sort.none')) : undefined;

  return (
    <>
      <Toolbar queue={queue} standing={standing} categories={categories} bulk={bulk} />
      <div className="relative flex min-h-0 flex-1 flex-col">
        {/* With a ground of its own, a browser scrolls it without painting the rows again. */}
        <div className="flex min-h-0 flex-1 flex-col overflow-y-auto bg-canvas">
          <ul onKeyDown={moveFocus}>
            {rows.map((row, index) => (
              <Row
                key={row.id}
                queue={queue}
                row={row}
                selected={row.id === selected}
                heading={headingOf(row, rows[index - 1])}
              />
            ))}
          </ul>
          {next && <More queue={queue} rows={rows.length} isFull={!hasRoom(rows, view.tab)} />}
          {children}
        </div>
        <div role="status" className="pointer-events-none absolute inset-x-0 bottom-4 flex justify-center">
          {arrived > 0 && rows.length > 0 && (
            <Button
              variant="primary"
              size="sm"
              keyHint="N"
              className="pointer-events-auto rounded-full shadow-lg"
              onClick={() => void queue.reload()}
            >
              <RefreshCw aria-hidden />
              {t('arrived', { count: arrived })}
            </Button>
          )}
        </div>
      </div>
    </>
  );
}

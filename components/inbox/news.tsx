'use client';

import { RefreshCw } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useEffect, type ReactNode } from 'react';
import { usePulse } from '@/components/live/live';
import { Button } from '@/components/ui/button';
import type { InboxTab } from '@/lib/views/filters';

/** Says that the list is behind, and leaves it to the reviewer when it moves. An empty list has nothing to move. */
export function News({
  tab,
  seq,
  count,
  empty,
}: {
  tab: InboxTab;
  seq: number;
  count: number;
  empty: boolean;
}): ReactNode {
  const t = useTranslations('inbox');
  const router = useRouter();
  const pulse = usePulse();
  const difference = pulse && pulse.seq > seq ? pulse.counts[tab] - count : 0;
  const fills = empty && difference > 0;
  useEffect(() => {
    if (fills) router.refresh();
  }, [fills, router]);

  return (
    <div role="status" className="pointer-events-none absolute inset-x-0 bottom-4 flex justify-center">
      {difference !== 0 && !empty && (
        <Button
          variant="primary"
          size="sm"
          className="pointer-events-auto rounded-full shadow-lg"
          onClick={() => router.refresh()}
        >
          <RefreshCw aria-hidden />
          {difference > 0 ? t('arrived', { count: difference }) : t('left', { count: -difference })}
        </Button>
      )}
    </div>
  );
}

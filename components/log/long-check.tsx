import { LoaderCircle } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { RefreshEvery } from '@/components/live/refresh-every';
import { ProgressBar } from '@/components/ui/progress-bar';
import type { Verification } from '@/lib/audit/last-verification';

const REFRESH_MS = 1_500;

/** How far the check of a long log has got. The page is read again until it has ended. */
export function LongCheck({ events, of }: NonNullable<Verification['running']>): ReactNode {
  const t = useTranslations('log');
  return (
    <div className="space-y-2.5 rounded-lg border bg-subtle px-3 py-4 text-soft">
      <p role="status" className="flex items-center gap-2.5">
        <LoaderCircle aria-hidden className="size-4 shrink-0 animate-spin" />
        {t(events < of ? 'long.chain' : 'long.rest', { of })}
      </p>
      <ProgressBar label={t('long.progress')} done={events} total={events < of ? of : undefined} />
      <RefreshEvery ms={REFRESH_MS} />
    </div>
  );
}

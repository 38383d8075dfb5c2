import { CloudOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';

/** It floats, so that nothing moves under the pointer when it comes and goes. */
export function ConnectionLost(): ReactNode {
  const t = useTranslations('shell');
  return (
    <p
      role="status"
      className="pointer-events-none fixed inset-x-3 top-3 z-50 mx-auto flex w-fit items-center gap-2 rounded-2xl border border-warning-line bg-warning-soft px-3 py-1.5 text-[13px] shadow-lg"
    >
      <CloudOff aria-hidden className="size-4 shrink-0 text-warning" />
      {t('connectionLost')}
    </p>
  );
}

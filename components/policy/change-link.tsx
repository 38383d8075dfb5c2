import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { hrefOf } from '@/components/links';

export function PolicyChangeLink({ version }: { version: number }): ReactNode {
  const t = useTranslations('policy.history');
  return (
    <Link href={hrefOf('/policy/history', { version })} prefetch={false} className="link">
      {t('seeChange')}
    </Link>
  );
}

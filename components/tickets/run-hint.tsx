'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useForm } from '@/components/ui/form';

/** Says what a run does. Someone who may not open the inbox stays on the page, and is told here that it went there. */
export function RunHint(): ReactNode {
  const t = useTranslations('tickets.run');
  return (
    <p role="status" className="min-w-0 flex-1 basis-64 text-muted">
      {t(useForm().value ? 'sent' : 'what')}
    </p>
  );
}

'use client';

import { useLinkStatus } from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';

function Bar(): ReactNode {
  const t = useTranslations('ui');
  return (
    <div
      role="progressbar"
      aria-label={t('loading')}
      className="pointer-events-none fixed inset-x-0 top-0 z-50 h-0.5 origin-left animate-loading bg-mark"
    />
  );
}

/**
 * Goes inside a link, and shows a bar across the window while its page loads. The old page stays meanwhile: a
 * `loading.tsx` would blank it, answer 200 for a refusal, and need JavaScript to show the new one.
 */
export function LinkProgress(): ReactNode {
  return useLinkStatus().pending && createPortal(<Bar />, document.body);
}

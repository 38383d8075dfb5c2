'use client';

import { CircleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copy';
import { EmptyState } from '@/components/ui/empty-state';

export interface PageFailureProps {
  /** Next keeps a server error's message to itself, and prints it under this digest. */
  error: Error & { digest?: string };
  retry(): void;
}

export function PageFailure({ error, retry }: PageFailureProps): ReactNode {
  const t = useTranslations('errors');
  return (
    <EmptyState
      as="h1"
      className="min-h-[70dvh]"
      icon={<CircleAlert />}
      title={t('failed.title')}
      action={
        <>
          <Button variant="primary" onClick={() => retry()}>
            {t('failed.retry')}
          </Button>
          <ButtonLink href="/">{t('home')}</ButtonLink>
        </>
      }
    >
      <p>{t('failed.body')}</p>
      {error.digest && (
        <p className="text-xs">
          {t('failed.reference')} <Copyable text={error.digest} />
        </p>
      )}
    </EmptyState>
  );
}

'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { CopyButton } from '@/components/ui/copy';
import { Panel } from '@/components/ui/panel';
import { useUnsent } from './drafts';

/** For a card that was decided while its viewer was still writing. */
export function UnsentNote({ about }: { about: string[] }): ReactNode {
  const t = useTranslations('review.unsent');
  const text = useUnsent(...about);
  if (!text) return null;
  return (
    <Panel title={t('title')} aside={<CopyButton key={text} text={text} what={t('what')} />}>
      <p className="whitespace-pre-wrap">
        <Inert text={text} />
      </p>
    </Panel>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CopyBlock } from '@/components/ui/copy';
import { Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { LIMITS } from '@/lib/kernel/limits';

/** The secret lives only in its form's state, and goes when the dialog closes. A Slack channel has none. */
export function SavedWithSecret({ title, secret }: { title: string; secret?: string }): ReactNode {
  const t = useTranslations('notifications.secret');
  return (
    <>
      <Notice role="status" tone="success" title={title}>
        {secret && t('once')}
      </Notice>
      {secret && <CopyBlock text={secret} what={t('name')} autoFocus />}
    </>
  );
}

/** The browser is asked not to remember it, or to send it to a spelling service. */
export function AddressInput(props: { required: boolean; placeholder?: string }): ReactNode {
  return (
    <Input
      name="url"
      inputMode="url"
      maxLength={LIMITS.webhookUrlChars}
      autoComplete="off"
      spellCheck={false}
      {...props}
    />
  );
}

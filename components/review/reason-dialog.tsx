'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { HoldsCard } from './desk';
import { saveDraft } from './drafts';
import { ReasonField } from './reason-field';

interface ReasonDialogProps extends Pick<ButtonProps, 'variant' | 'keyHint' | 'size'> {
  /** Names the dialog's words in the catalogue. */
  kind:
    | 'reject'
    | 'rejectBatch'
    | 'ask'
    | 'release'
    | 'supply'
    | 'resume'
    | 'close'
    | 'dismiss'
    | 'finding'
    | 'takeOver'
    | 'rollBack'
    | 'acceptCases'
    | 'removeCase'
    | 'acknowledge';
  action: FormAction<unknown>;
  values: Record<string, string | number | undefined>;
  /** Fields that come before the reason. */
  children?: ReactNode;
}

/** A button for an act that needs the person's reason. */
export function ReasonDialog({
  kind,
  action,
  values,
  variant,
  keyHint,
  size = 'lg',
  children,
}: ReasonDialogProps): ReactNode {
  const t = useTranslations(`review.dialogs.${kind}`);
  const about = String(values.actionId ?? values.sessionId ?? values.path ?? '');
  return (
    <FormDialog
      trigger={
        <Button size={size} variant={variant} keyHint={keyHint}>
          {t('button')}
        </Button>
      }
      title={t('title')}
      description={t('description')}
      action={action}
      values={values}
      onSuccess={() => saveDraft(about, kind, '')}
      submitLabel={t('submit')}
      danger={variant === 'danger'}
    >
      <HoldsCard />
      {children}
      <ReasonField label={t('reason')} kind={kind} about={about} />
    </FormDialog>
  );
}

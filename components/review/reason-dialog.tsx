import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from '@/components/ui/button';
import { Field, Textarea } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { LIMITS } from '@/lib/kernel/limits';

interface ReasonDialogProps extends Pick<ButtonProps, 'variant' | 'keyHint' | 'size'> {
  /** Names the dialog's words in the catalogue. */
  kind:
    | 'reject'
    | 'ask'
    | 'release'
    | 'supply'
    | 'resume'
    | 'close'
    | 'dismiss'
    | 'finding'
    | 'takeOver'
    | 'rollBack'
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
      submitLabel={t('submit')}
      danger={variant === 'danger'}
    >
      {children}
      <Field label={t('reason')}>
        <Textarea name="reason" required maxLength={LIMITS.reasonChars} />
      </Field>
    </FormDialog>
  );
}

import { Eraser } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox, Field, Input } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { LIMITS } from '@/lib/kernel/limits';

export function EraseDialog({ ticketKey, action }: { ticketKey: string; action: FormAction<unknown> }): ReactNode {
  const t = useTranslations('tickets.erase');
  return (
    <FormDialog
      trigger={
        <Button variant="danger">
          <Eraser aria-hidden />
          {t('button')}
        </Button>
      }
      title={t('title', { key: ticketKey })}
      description={t('description')}
      action={action}
      values={{ key: ticketKey }}
      submitLabel={t('submit')}
      danger
    >
      <Field label={t('reason')} hint={t('reasonHint')}>
        <Input name="reason" required maxLength={LIMITS.reasonChars} autoComplete="off" />
      </Field>
      <Checkbox name="keepFiles" label={t('keepFiles')} hint={t('keepFilesHint')} />
    </FormDialog>
  );
}

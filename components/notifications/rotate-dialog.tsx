'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Checkbox, Field } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import type { WebhookFormat } from '@/lib/kernel/webhooks';
import { AddressInput, SavedWithSecret } from './secret';

interface RotateDialogProps {
  id: string;
  format: WebhookFormat;
  action: FormAction<{ secret?: string }>;
}

export function RotateDialog({ id, format, action }: RotateDialogProps): ReactNode {
  const t = useTranslations('notifications');
  const title = t(`rotate.open.${format}`);
  const signed = format === 'standard';
  return (
    <Dialog title={title} description={t(`rotate.lead.${format}`)} trigger={<Button>{title}</Button>}>
      <Form action={action} values={{ id }}>
        {({ value }) =>
          value ? (
            <>
              <SavedWithSecret title={t('rotate.done')} secret={value.secret} />
              <DialogActions closeLabel={t('secret.done')} />
            </>
          ) : (
            <>
              <Field label={t('rotate.url')} optional={signed}>
                <AddressInput required={!signed} />
              </Field>
              {signed && <Checkbox name="endEarlier" label={t('rotate.endEarlier')} />}
              <DialogActions>
                <SubmitButton>{title}</SubmitButton>
              </DialogActions>
            </>
          )
        }
      </Form>
    </Dialog>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { EXPECTED_OUTCOMES } from '@/lib/kernel/eval';
import { LIMITS } from '@/lib/kernel/limits';

export function SaveCaseDialog({ actionId, action }: { actionId: string; action: FormAction<unknown> }): ReactNode {
  const t = useTranslations('evals');
  return (
    <FormDialog
      trigger={<Button size="lg">{t('fromAction.button')}</Button>}
      title={t('fromAction.title')}
      description={t('fromAction.description')}
      action={action}
      values={{ actionId }}
      submitLabel={t('fromAction.submit')}
    >
      <Field label={t('fromAction.name')}>
        <Input name="name" required maxLength={LIMITS.nameChars} />
      </Field>
      <Field label={t('fromAction.outcome')}>
        <Select name="outcome">
          <option value="">{t('fromAction.same')}</option>
          {EXPECTED_OUTCOMES.map((outcome) => (
            <option key={outcome} value={outcome}>
              {t(`outcomes.${outcome}`)}
            </option>
          ))}
        </Select>
      </Field>
    </FormDialog>
  );
}

import { OctagonPause } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { LIMITS } from '@/lib/kernel/limits';

export function HaltControl({ agents, action }: { agents: string[]; action: FormAction<unknown> }): ReactNode {
  const t = useTranslations('banners.halt');
  return (
    <FormDialog
      trigger={
        <Button variant="danger" className="w-full">
          <OctagonPause aria-hidden />
          {t('button')}
        </Button>
      }
      title={t('title')}
      description={t('description')}
      action={action}
      submitLabel={t('submit')}
      danger
    >
      <Field label={t('reason')}>
        <Input name="reason" required maxLength={LIMITS.reasonChars} defaultValue={t('usualReason')} />
      </Field>
      <Field label={t('whom')}>
        <Select name="agent">
          <option value="">{t('all')}</option>
          {agents.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </Field>
    </FormDialog>
  );
}

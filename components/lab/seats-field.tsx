import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Field, Input } from '@/components/ui/field';
import { LAB_LIMITS } from '@/lib/lab/limits';

export function SeatsField({ seats = LAB_LIMITS.usualSeats }: { seats?: number }): ReactNode {
  const t = useTranslations('teach');
  return (
    <Field label={t('seats')} className="w-24">
      <Input name="seatLimit" type="number" required min={1} max={LAB_LIMITS.seats} defaultValue={seats} />
    </Field>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';

export function SamplesNotice({
  count,
  remove,
  compact,
}: {
  count: number;
  remove: FormAction<unknown>;
  compact?: boolean;
}): ReactNode {
  const t = useTranslations('tickets.samples');
  return (
    <Form
      action={remove}
      values={{ from: compact ? 'inbox' : undefined }}
      placesProblem
      className={`flex flex-wrap items-center gap-x-3 gap-y-1 bg-subtle px-3.5 py-2 text-[13px] text-soft ${compact ? 'border-t' : 'rounded-lg border'}`}
    >
      <FormProblem className="w-full" />
      <p className={compact ? 'min-w-0 flex-1' : 'min-w-0 flex-1 basis-64'}>
        {t(compact ? 'short' : 'long', { count })}
      </p>
      <SubmitButton size="sm" variant="secondary">
        {t('remove')}
      </SubmitButton>
    </Form>
  );
}

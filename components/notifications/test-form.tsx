'use client';

import { Send } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { isDelivered, type Outcome } from '@/lib/kernel/webhooks';
import { OutcomeText } from './outcome';

interface TestFormProps {
  id: string;
  action: FormAction<{ outcome: Outcome }>;
  /** Beside the button. */
  children: ReactNode;
}

export function TestForm({ id, action, children }: TestFormProps): ReactNode {
  const t = useTranslations('notifications.test');
  return (
    <Form action={action} values={{ id }} className="flex flex-col gap-3">
      {({ value, pending }) => (
        <>
          <div className="flex flex-wrap items-start justify-between gap-3">
            {children}
            <SubmitButton variant="secondary">
              <Send aria-hidden />
              {t('send')}
            </SubmitButton>
          </div>
          {value && !pending && (
            <Notice
              role="status"
              tone={isDelivered(value.outcome) ? 'success' : 'danger'}
              title={t(isDelivered(value.outcome) ? 'delivered' : 'failed')}
            >
              {!isDelivered(value.outcome) && <OutcomeText outcome={value.outcome} />}
            </Notice>
          )}
        </>
      )}
    </Form>
  );
}

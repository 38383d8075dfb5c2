'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import type { AppliedPolicy } from '@/lib/harness/apply-policy';

interface TiersFormProps {
  action: FormAction<AppliedPolicy>;
  policyVersion: number;
  children: ReactNode;
}

export function TiersForm({ action, policyVersion, children }: TiersFormProps): ReactNode {
  const t = useTranslations();
  return (
    <Form action={action} values={{ basedOn: policyVersion }} placesProblem className="">
      {({ value }) => (
        <>
          {children}
          <div className="sticky bottom-0 flex flex-wrap items-center gap-x-3 gap-y-2 border-t bg-subtle px-3.5 py-2.5">
            <FormProblem className="w-full" />
            <p role="status" className="min-w-0 flex-1 basis-48 text-[13px] text-soft">
              {value
                ? t(value.changed ? 'policy.applied' : 'policy.unchanged', {
                    version: value.version,
                    stale: value.staleActions,
                  })
                : t('connectors.saveHint')}
            </p>
            <SubmitButton>{t('connectors.save')}</SubmitButton>
          </div>
        </>
      )}
    </Form>
  );
}

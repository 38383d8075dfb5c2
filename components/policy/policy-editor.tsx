'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Textarea } from '@/components/ui/field';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import type { AppliedPolicy } from '@/lib/harness/apply-policy';

interface PolicyEditorProps {
  yaml: string;
  version: number;
  action: FormAction<AppliedPolicy>;
}

export function AppliedNotice({ applied }: { applied: AppliedPolicy }): ReactNode {
  const t = useTranslations('policy');
  return (
    <Notice
      role="status"
      tone="success"
      title={t(applied.changed ? 'applied' : 'unchanged', { version: applied.version, stale: applied.staleActions })}
    />
  );
}

export function PolicyEditor({ yaml, version, action }: PolicyEditorProps): ReactNode {
  const t = useTranslations('policy');
  return (
    <Form action={action} values={{ basedOn: version }} placesProblem className="space-y-3">
      {({ value }) => (
        <>
          <Textarea
            key={version}
            name="yaml"
            aria-label={t('file')}
            required
            spellCheck={false}
            wrap="off"
            rows={Math.min(40, yaml.split('\n').length + 2)}
            defaultValue={yaml}
            className="font-mono sm:text-xs/5!"
          />
          <FormProblem />
          {value && <AppliedNotice applied={value} />}
          <div className="flex flex-wrap items-center gap-3">
            <SubmitButton>{t('apply')}</SubmitButton>
            <p className="text-xs text-muted">{t('applyHint')}</p>
          </div>
        </>
      )}
    </Form>
  );
}

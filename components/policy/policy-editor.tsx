'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Textarea } from '@/components/ui/field';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';

interface PolicyEditorProps {
  yaml: string;
  version: number;
  action: FormAction<{ version: number; changed: boolean; staleActions: number }>;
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
          {value && (
            <Notice
              role="status"
              tone="success"
              title={t(value.changed ? 'applied' : 'unchanged', { version: value.version, stale: value.staleActions })}
            />
          )}
          <div className="flex flex-wrap items-center gap-3">
            <SubmitButton>{t('apply')}</SubmitButton>
            <p className="text-xs text-muted">{t('applyHint')}</p>
          </div>
        </>
      )}
    </Form>
  );
}

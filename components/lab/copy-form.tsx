'use client';

import { useTranslations } from 'next-intl';
import { useRef, type ReactNode } from 'react';
import { FindingText } from '@/components/text/finding';
import { Field, Textarea } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import type { Report } from '@/lib/audit/report';

interface CopyFormProps {
  seq: number;
  text: string;
  action: FormAction<Pick<Report, 'verdict' | 'flaws' | 'events'>>;
}

export function CopyForm({ seq, text, action }: CopyFormProps): ReactNode {
  const t = useTranslations('lab.copy');
  const area = useRef<HTMLTextAreaElement>(null);
  function putBack(): void {
    if (area.current) area.current.value = text;
  }
  return (
    <Form action={action} values={{ seq }}>
      {({ value }) => (
        <>
          <Field label={t('event', { seq })}>
            <Textarea
              ref={area}
              name="text"
              rows={text.split('\n').length + 1}
              spellCheck={false}
              defaultValue={text}
              className="font-mono break-all sm:text-xs/5!"
            />
          </Field>
          <div className="flex flex-wrap gap-2">
            <SubmitButton>{t('verify')}</SubmitButton>
            <SubmitButton variant="secondary" onClick={putBack}>
              {t('original')}
            </SubmitButton>
          </div>
          {value?.verdict === 'intact' && (
            <Notice role="status" tone="success" title={t('intact', { events: value.events })} />
          )}
          {value?.verdict === 'broken' && (
            <Notice role="status" tone="danger" title={t('broken')}>
              {value.flaws.map((flaw, index) => (
                <p key={index}>
                  <FindingText finding={flaw} />
                </p>
              ))}
            </Notice>
          )}
        </>
      )}
    </Form>
  );
}

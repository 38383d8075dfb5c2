import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import { Checkbox, Field, Input, Select, Textarea } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { CASE_AGENTS } from '@/lib/kernel/eval';
import { SOURCES } from '@/lib/kernel/ticket';

interface RunProps {
  action: FormAction<unknown>;
  /** The operator's model, if there is one. */
  model?: string;
}

export function RunForm({ action, model, savedCases }: RunProps & { savedCases: number }): ReactNode {
  const t = useTranslations('evals.run');
  return (
    <Form action={action}>
      <div className="flex flex-wrap items-end gap-3">
        <Field label={t('cases')} className="flex-1 basis-52">
          <Select name="cases">
            {savedCases > 0 && <option value="saved">{t('saved', { count: savedCases })}</option>}
            <option value="shipped">{t('shipped')}</option>
          </Select>
        </Field>
        <Field label={t('agent')} className="flex-1 basis-52">
          <Select name="agent">
            {CASE_AGENTS.filter((agent) => agent !== 'model' || model).map((agent) => (
              <option key={agent} value={agent}>
                {t(`agents.${agent}`, { model: model ?? '' })}
              </option>
            ))}
          </Select>
        </Field>
        <SubmitButton>{t('submit')}</SubmitButton>
      </div>
      <Disclosure summary={t(model ? 'compareBoth' : 'compare')}>
        <div className="space-y-3">
          <Field label={t('policy')} hint={t('policyHint')} optional>
            <Textarea name="policy" rows={8} spellCheck={false} wrap="off" className="font-mono sm:text-xs/5!" />
          </Field>
          {model && (
            <Field label={t('model')} hint={t('modelHint', { model })} optional>
              <Input name="model" />
            </Field>
          )}
        </div>
      </Disclosure>
    </Form>
  );
}

export function MeasureDialog({ action, model }: RunProps): ReactNode {
  const t = useTranslations('evals.measure');
  const sourceName = useTranslations('words.source');
  return (
    <FormDialog
      trigger={<Button>{t('button')}</Button>}
      title={t('title')}
      description={t('description')}
      action={action}
      submitLabel={t('submit')}
    >
      <Field label={t('file')}>
        <Input type="file" name="file" required />
      </Field>
      <Field label={t('label')} hint={t('labelHint')} optional>
        <Input name="label" />
      </Field>
      {model && (
        <>
          <Checkbox name="model" label={t('model', { model })} hint={t('modelHint')} />
          <Field label={t('source')} optional>
            <Select name="source">
              <option value="" />
              {SOURCES.map((source) => (
                <option key={source} value={source}>
                  {sourceName(source)}
                </option>
              ))}
            </Select>
          </Field>
        </>
      )}
    </FormDialog>
  );
}

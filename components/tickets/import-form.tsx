'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Disclosure } from '@/components/ui/disclosure';
import { Field, Input, Select } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { LIMITS } from '@/lib/kernel/limits';
import { MarkerFields } from './marker-fields';

export interface ImportSummary {
  counts: { created: number; updated: number; unchanged: number };
  columns: [field: 'key' | 'title' | 'description' | 'risk' | 'source', header: string][];
  /** How many tickets lack a source marker or a risk level. */
  unmarked: number;
  maskedRows: number[];
  problemCount: number;
  /** The first of them. */
  problems: { row: number; detail: string }[];
}

const ENCODINGS = ['utf-8', 'gb18030', 'big5', 'utf-16le', 'windows-1252'];

function Summary({
  summary: { counts, columns, unmarked, maskedRows, problemCount, problems },
}: {
  summary: ImportSummary;
}): ReactNode {
  const t = useTranslations('tickets');
  const taken = counts.created + counts.updated + counts.unchanged;
  return (
    <div role="status" className="space-y-3">
      <Notice tone={taken > 0 ? 'success' : 'warning'} title={t('import.counts', counts)}>
        <p>
          {t('import.columns')}{' '}
          <Inert text={columns.map(([field, header]) => `${t(`fields.${field}`)} ← ${header}`).join(' · ')} />
        </p>
      </Notice>
      {unmarked > 0 && (
        <Notice tone="warning" title={t('import.unmarked', { count: unmarked })}>
          {t('import.unmarkedNext')}
        </Notice>
      )}
      {maskedRows.length > 0 && (
        <Notice tone="warning" title={t('import.masked', { count: maskedRows.length })}>
          {t('import.maskedRows', { rows: maskedRows.join(', ') })}
        </Notice>
      )}
      {problemCount > 0 && (
        <Notice tone="danger" title={t('import.problems', { count: problemCount })}>
          {problems.map(({ row, detail }) => (
            <p key={row}>
              <strong className="font-medium">{t('import.row', { row })}</strong> <Inert text={detail} />
            </p>
          ))}
          {problemCount > problems.length && (
            <p className="text-soft">{t('import.moreProblems', { count: problemCount - problems.length })}</p>
          )}
        </Notice>
      )}
    </div>
  );
}

export function ImportForm({ action }: { action: FormAction<ImportSummary> }): ReactNode {
  const t = useTranslations('tickets.import');
  return (
    <Form action={action}>
      {({ value }) => (
        <>
          <Panel>
            <div className="space-y-4">
              <Field label={t('file')} hint={t('fileHint')}>
                <Input
                  type="file"
                  name="file"
                  required
                  accept=".csv,.tsv,.txt,text/csv,text/tab-separated-values"
                  // The server would refuse it too, but only after the browser had sent it.
                  onChange={({ target }) =>
                    target.setCustomValidity((target.files?.[0]?.size ?? 0) > LIMITS.importBytes ? t('tooLarge') : '')
                  }
                />
              </Field>
              <MarkerFields filling />
              <Disclosure summary={t('encoding')}>
                <Field label={t('encodingLabel')} hint={t('encodingHint')} className="max-w-xs">
                  <Select name="encoding">
                    <option value="">{t('detect')}</option>
                    {ENCODINGS.map((name) => (
                      <option key={name} value={name}>
                        {name === 'gb18030' ? 'GBK / GB18030' : name.toUpperCase()}
                      </option>
                    ))}
                  </Select>
                </Field>
              </Disclosure>
              <SubmitButton>{t('submit')}</SubmitButton>
            </div>
          </Panel>
          {value && <Summary summary={value} />}
        </>
      )}
    </Form>
  );
}

'use client';

import { useTranslations } from 'next-intl';
import { useState, type ChangeEvent, type ReactNode } from 'react';
import { Field, Input } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { LIMITS } from '@/lib/kernel/limits';
import { isLitter } from '@/lib/kernel/skill';

const MIB = 1024 * 1024;
const LIMIT_WORDS = { size: LIMITS.skillBytes / MIB, files: LIMITS.skillFiles };

export function UploadForm({ action }: { action: FormAction<unknown> }): ReactNode {
  const t = useTranslations('skills.upload');
  // A form sends only a file's name, so the path of each within the folder goes beside it.
  const [paths, setPaths] = useState<string[]>([]);
  const [tooLarge, setTooLarge] = useState(false);

  function choose({ currentTarget: input }: ChangeEvent<HTMLInputElement>): void {
    const other = input.form?.elements.namedItem(input.name === 'zip' ? 'files' : 'zip');
    if (other instanceof HTMLInputElement) other.value = '';
    const files = [...(input.files ?? [])].filter((file) => !isLitter(file.webkitRelativePath));
    const kept = new DataTransfer();
    for (const file of files) kept.items.add(file);
    input.files = kept.files;
    setPaths(input.name === 'zip' ? [] : files.map((file) => file.webkitRelativePath));
    setTooLarge(files.length > LIMITS.skillFiles || files.reduce((sum, { size }) => sum + size, 0) > LIMITS.skillBytes);
  }

  return (
    <Form action={action} values={{ paths: JSON.stringify(paths) }}>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={t('zip')}>
          <Input type="file" name="zip" accept=".zip,.skill,application/zip" onChange={choose} />
        </Field>
        <Field label={t('folder')}>
          <Input type="file" name="files" onChange={choose} {...{ webkitdirectory: '' }} />
        </Field>
      </div>
      <Field label={t('reason')} optional>
        <Input name="reason" maxLength={LIMITS.reasonChars} />
      </Field>
      {tooLarge && <Notice role="alert" tone="danger" title={t('tooLarge', LIMIT_WORDS)} />}
      <div className="flex flex-wrap items-center gap-3">
        <SubmitButton disabled={tooLarge}>{t('submit')}</SubmitButton>
        <p className="text-xs text-muted">{t('hint', LIMIT_WORDS)}</p>
      </div>
    </Form>
  );
}

import { FileInput } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Checkbox, Field, Select } from '@/components/ui/field';
import type { FormState } from '@/components/ui/form-state';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { ProgressBar } from '@/components/ui/progress-bar';
import { useNoAnswer } from '@/components/ui/use-no-answer';
import type { LabelColumn } from '@/lib/views/file-labels';
import { adoptCategories } from './draft/edits';
import type { RulesActions } from './rules-actions';
import { useEditor } from './use-editor';

function ColumnChoice({ columns, onDone }: { columns: LabelColumn[]; onDone(): void }): ReactNode {
  const t = useTranslations('rules.fromFile');
  const language = useLanguage();
  const { edit, newKey, setQuery, open } = useEditor();
  const [chosen, setChosen] = useState(0);
  const [alone, setAlone] = useState(true);
  const values = columns[chosen]?.values ?? [];

  function adopt(): void {
    const wanted = values.map(({ label }) => ({
      key: newKey(),
      label: { [language]: label },
      recommendation: { [language]: t('recommendation', { label }) },
    }));
    setQuery('');
    open(undefined);
    edit((draft) => adoptCategories(draft, wanted, alone));
    onDone();
  }

  if (columns.length === 0) return <p>{t('none')}</p>;
  return (
    <div className="space-y-4">
      <Field label={t('column')}>
        <Select value={chosen} onChange={({ target }) => setChosen(Number(target.value))}>
          {columns.map(({ file, name }, index) => (
            <option key={index} value={index}>
              {`${name} · ${file}`}
            </option>
          ))}
        </Select>
      </Field>
      <ul className="flex flex-wrap gap-1.5">
        {values.map(({ label, tickets }) => (
          <li key={label} className="rounded-md border bg-subtle px-2 py-0.5 text-[13px]">
            <Inert text={label} /> <span className="text-muted tabular-nums">{tickets}</span>
          </li>
        ))}
      </ul>
      <Checkbox
        label={t('alone')}
        hint={t('aloneHint')}
        checked={alone}
        onChange={({ target }) => setAlone(target.checked)}
      />
      <DialogActions>
        <Button variant="primary" onClick={adopt}>
          {t('submit', { count: values.length })}
        </Button>
      </DialogActions>
    </div>
  );
}

/** Makes categories of the values in a column of an imported file. It changes only the draft. */
export function FromFileDialog({ readLabels }: Pick<RulesActions, 'readLabels'>): ReactNode {
  const t = useTranslations('rules.fromFile');
  const noAnswer = useNoAnswer();
  const [isOpen, setOpen] = useState(false);
  const [{ value, problem }, setAnswer] = useState<FormState<LabelColumn[]>>({});

  function toggle(open: boolean): void {
    setOpen(open);
    if (open) void readLabels().catch(noAnswer).then(setAnswer);
  }

  return (
    <Dialog
      title={t('title')}
      description={t('description')}
      open={isOpen}
      onOpenChange={toggle}
      trigger={
        <Button>
          <FileInput aria-hidden />
          {t('button')}
        </Button>
      }
    >
      <ProblemNotice problem={problem} />
      {value ? (
        <ColumnChoice columns={value} onDone={() => setOpen(false)} />
      ) : (
        !problem && <ProgressBar label={t('title')} />
      )}
    </Dialog>
  );
}

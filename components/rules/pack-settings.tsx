import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import type { ShownProblem } from '@/components/ui/form-state';
import { Panel } from '@/components/ui/panel';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { useNoAnswer } from '@/components/ui/use-no-answer';
import { PACK_LIMITS, type RulePack } from '@/lib/skills/pack';
import { ConfirmDialog } from './confirm-dialog';
import { WHOLE_PACK } from './draft/mistakes';
import { SETTINGS_ID } from './jump-list';
import { verdictOn } from './mistake-list';
import type { RulesActions } from './rules-actions';
import { useEditor } from './use-editor';

/** What concerns the pack as a whole: the minimum length, and starting over. */
export function PackSettings({ readShippedRules }: Pick<RulesActions, 'readShippedRules'>): ReactNode {
  const t = useTranslations('rules');
  const { edits, base, draft, checked, edit, restart, setQuery } = useEditor();
  const [problem, setProblem] = useState<ShownProblem>();
  const noAnswer = useNoAnswer();
  const mistakes = checked.mistakes.filter(({ key }) => key === WHOLE_PACK);
  const { hint, invalid } = verdictOn('minLength', mistakes, t('settings.minLengthHint'));

  function startFrom(pack: RulePack): void {
    restart(base, pack);
    setQuery('');
  }

  async function restore(): Promise<void> {
    const answer = await readShippedRules().catch(noAnswer);
    setProblem(answer.problem);
    if (answer.value) startFrom(answer.value);
  }

  return (
    <Panel id={SETTINGS_ID} title={t('settings.title')}>
      <div className="space-y-4">
        <Field label={t('settings.minLength')} hint={hint}>
          <Input
            type="number"
            min={1}
            max={PACK_LIMITS.minLength}
            value={draft.minLength || ''}
            readOnly={!edits}
            aria-invalid={invalid}
            className="max-w-24 scroll-mb-32"
            onChange={({ target: { valueAsNumber } }) => edit((now) => ({ ...now, minLength: valueAsNumber || 0 }))}
          />
        </Field>
        {edits && (
          <div className="flex flex-wrap gap-2 border-t pt-3">
            <ConfirmDialog
              trigger={<Button>{t('settings.restore')}</Button>}
              title={t('settings.restoreTitle')}
              description={t('settings.restoreDescription')}
              confirmLabel={t('settings.restore')}
              onConfirm={() => void restore()}
            />
            <ConfirmDialog
              trigger={<Button>{t('settings.clear')}</Button>}
              title={t('settings.clearTitle')}
              description={t('settings.clearDescription')}
              confirmLabel={t('settings.clear')}
              onConfirm={() => startFrom({ minLength: draft.minLength, categories: [], rules: [] })}
            />
          </div>
        )}
        <ProblemNotice problem={problem} />
      </div>
    </Panel>
  );
}

import { Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import { Checkbox, Field, Radio, Select } from '@/components/ui/field';
import { PHRASE_LISTS, STRENGTHS } from '@/lib/skills/pack';
import { BilingualFields } from './bilingual-fields';
import { useDraftCategoryName } from './category-name';
import { ConfirmDialog } from './confirm-dialog';
import type { DraftRule } from './draft/draft';
import { changeRule, removeRule, suggestRuleId } from './draft/edits';
import { IdField } from './id-field';
import { verdictOn } from './mistake-list';
import { PhrasesField } from './phrases-field';
import { useEditor } from './use-editor';
import type { Entry } from './use-entry';

export function RuleForm({ rule, entry }: { rule: DraftRule; entry: Entry }): ReactNode {
  const t = useTranslations('rules');
  const { base, draft, edit } = useEditor();
  const nameOf = useDraftCategoryName();
  const { mistakes } = entry;
  const effect = verdictOn(undefined, mistakes);

  function change(fields: Partial<DraftRule>): void {
    edit((now) => changeRule(now, rule.key, fields));
  }

  function moveTo(categoryKey?: string): void {
    const others = removeRule(draft, rule.key);
    const wasSuggested = entry.isNew && rule.id === suggestRuleId(others, base.pack.rules, rule.categoryKey);
    change({ categoryKey, id: wasSuggested ? suggestRuleId(others, base.pack.rules, categoryKey) : rule.id });
  }

  return (
    <div className="space-y-4">
      {PHRASE_LISTS.map((list) => (
        <PhrasesField
          key={list}
          list={list}
          phrases={rule[list]}
          mistakes={mistakes}
          onChange={(phrases) => change({ [list]: phrases })}
        />
      ))}
      <div className="grid gap-x-3 gap-y-4 border-t pt-4 sm:grid-cols-2">
        <div className="space-y-2.5">
          <Field label={t('fields.category')} hint={effect.hint}>
            <Select
              value={rule.categoryKey ?? ''}
              aria-invalid={effect.invalid}
              onChange={({ target }) => moveTo(target.value || undefined)}
            >
              {draft.categories.map((category) => (
                <option key={category.key} value={category.key}>
                  {nameOf(category)}
                </option>
              ))}
              <option value="">{t('fields.noCategory')}</option>
            </Select>
          </Field>
          <Checkbox
            label={t('fields.highRisk')}
            hint={t('fields.highRiskHint')}
            checked={rule.risk === 'high'}
            onChange={({ target }) => change({ risk: target.checked ? 'high' : undefined })}
          />
        </div>
        <IdField
          label={t('fields.ruleId')}
          hint={t('fields.ruleIdHint')}
          id={rule.id}
          entry={entry}
          onChange={(id) => change({ id: id.toUpperCase() })}
        />
      </div>
      {/* Strength only weighs one category against another. */}
      {rule.categoryKey && (
        <fieldset>
          <legend className="mb-1.5 text-[13px] font-medium">{t('fields.strength')}</legend>
          <div className="grid gap-3 sm:grid-cols-2">
            {STRENGTHS.map((strength) => (
              <Radio
                key={strength}
                name="strength"
                label={t(`strength.${strength}`)}
                hint={t(`strength.${strength}Hint`)}
                checked={rule.strength === strength}
                onChange={() => change({ strength })}
              />
            ))}
          </div>
        </fieldset>
      )}
      <Disclosure summary={t('fields.ownRecommendation')} open={rule.recommendation !== undefined}>
        <BilingualFields
          field="recommendation"
          texts={rule.recommendation}
          hint={t('fields.ownRecommendationHint')}
          mistakes={mistakes}
          onChange={(recommendation) => change({ recommendation })}
        />
      </Disclosure>
      <div className="flex justify-between gap-2">
        <ConfirmDialog
          trigger={
            <Button variant="danger" size="sm">
              <Trash2 aria-hidden />
              {t('removeRule.open')}
            </Button>
          }
          title={t('removeRule.title', { id: rule.id })}
          description={t('untilSaved')}
          confirmLabel={t('removeRule.open')}
          onConfirm={() => edit((now) => removeRule(now, rule.key))}
        />
        <Button size="sm" onClick={entry.toggle}>
          {t('done')}
        </Button>
      </div>
    </div>
  );
}

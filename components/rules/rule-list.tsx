import { Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { DraftRule } from './draft/draft';
import { addRule, suggestRuleId } from './draft/edits';
import { RuleRow } from './rule-row';
import type { Search } from './search';
import { useEditor } from './use-editor';

interface RuleListProps {
  rules: DraftRule[];
  /** Left out for the rules that only mark high risk. */
  categoryKey?: string;
  search?: Search;
}

export function RuleList({ rules, categoryKey, search }: RuleListProps): ReactNode {
  const t = useTranslations('rules');
  const { edits, base, edit, open, newKey } = useEditor();

  function add(): void {
    const key = newKey();
    edit((draft) => addRule(draft, { key, categoryKey, id: suggestRuleId(draft, base.pack.rules, categoryKey) }));
    open({ key, under: categoryKey, fresh: true });
  }

  return (
    <>
      {rules.map((rule) => (
        <RuleRow key={rule.key} rule={rule} search={search} />
      ))}
      {rules.length === 0 && (
        <p className="border-t px-3.5 py-2.5 text-muted">{t(categoryKey ? 'noRules' : 'danger.none')}</p>
      )}
      {edits && (
        <div className="border-t px-1.5 py-1">
          <Button variant="ghost" size="sm" onClick={add}>
            <Plus aria-hidden />
            {t('addRule')}
          </Button>
        </div>
      )}
    </>
  );
}

import { SearchX, Tags, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Panel } from '@/components/ui/panel';
import { CategorySection } from './category-section';
import type { DraftRule } from './draft/draft';
import { DANGERS_ID } from './jump-list';
import { RuleList } from './rule-list';
import { findsCategory, findsRule, searchFor } from './search';
import { useEditor } from './use-editor';

/** The categories, each with its rules, then the rules that only mark high risk. */
export function Catalogue(): ReactNode {
  const t = useTranslations('rules');
  const { draft, opened, query, setQuery } = useEditor();
  const search = searchFor(query);

  function rulesUnder(categoryKey: string | undefined, all: boolean): DraftRule[] {
    return draft.rules.filter((rule) =>
      rule.key === opened?.key
        ? opened.under === categoryKey
        : rule.categoryKey === categoryKey && (all || !search || findsRule(search, rule)),
    );
  }

  const sections = draft.categories.flatMap((category) => {
    const all = !search || category.key === opened?.key || findsCategory(search, category);
    const rules = rulesUnder(category.key, all);
    return all || rules.length > 0 ? [{ category, rules }] : [];
  });
  const dangers = rulesUnder(undefined, false);
  const showsDangers = !search || dangers.length > 0;

  return (
    <>
      {!search && sections.length === 0 && (
        <Panel variant="dashed">
          <EmptyState icon={<Tags />} title={t('empty.title')}>
            {t('empty.body')}
          </EmptyState>
        </Panel>
      )}
      {sections.map(({ category, rules }) => (
        <CategorySection key={category.key} category={category}>
          <RuleList rules={rules} categoryKey={category.key} search={search} />
        </CategorySection>
      ))}
      {showsDangers && (
        <Panel flush id={DANGERS_ID} className="scroll-mt-4" aria-label={t('danger.title')}>
          <div className="bg-subtle px-3.5 py-2.5">
            <h2 className="flex min-h-7 items-center gap-1.5 text-[15px] font-semibold">
              <TriangleAlert aria-hidden className="size-4 text-danger" />
              {t('danger.title')}
            </h2>
            <p className="text-[13px] text-muted">{t('danger.description')}</p>
          </div>
          <RuleList rules={dangers} search={search} />
        </Panel>
      )}
      {!showsDangers && sections.length === 0 && (
        <EmptyState
          icon={<SearchX />}
          title={t('search.none')}
          action={<Button onClick={() => setQuery('')}>{t('search.clear')}</Button>}
        >
          {t('search.noneHint')}
        </EmptyState>
      )}
    </>
  );
}

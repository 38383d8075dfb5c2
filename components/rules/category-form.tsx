import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { Bilingual } from '@/lib/skills/language';
import { BilingualFields } from './bilingual-fields';
import type { DraftCategory } from './draft/draft';
import { changeCategory } from './draft/edits';
import { suggestCategoryId } from './draft/ids';
import { IdField } from './id-field';
import { RemoveCategoryDialog } from './remove-category-dialog';
import { useEditor } from './use-editor';
import type { Entry } from './use-entry';

export function CategoryForm({ category, entry }: { category: DraftCategory; entry: Entry }): ReactNode {
  const t = useTranslations('rules');
  const { draft, edit } = useEditor();

  function change(fields: Partial<DraftCategory>): void {
    edit((now) => changeCategory(now, category.key, fields));
  }

  /** The id follows the name until it is typed over. */
  function rename(label: Bilingual): void {
    const others = draft.categories.filter(({ key }) => key !== category.key);
    const follows = entry.isNew && [suggestCategoryId(category.label, others), ''].includes(category.id);
    change({ label, id: follows ? suggestCategoryId(label, others) : category.id });
  }

  return (
    <div className="mt-3 space-y-4">
      <BilingualFields
        field="label"
        texts={category.label}
        hint={t('fields.labelHint')}
        mistakes={entry.mistakes}
        onChange={rename}
      />
      <BilingualFields
        field="recommendation"
        texts={category.recommendation}
        hint={t('fields.recommendationHint')}
        mistakes={entry.mistakes}
        onChange={(recommendation) => change({ recommendation })}
      />
      <div className="grid gap-3 sm:grid-cols-2">
        <IdField
          label={t('fields.categoryId')}
          hint={t('fields.categoryIdHint')}
          id={category.id}
          entry={entry}
          onChange={(id) => change({ id: id.toLowerCase() })}
        />
      </div>
      <div className="flex justify-between gap-2">
        <RemoveCategoryDialog category={category} />
        <Button size="sm" onClick={entry.toggle}>
          {t('done')}
        </Button>
      </div>
    </div>
  );
}

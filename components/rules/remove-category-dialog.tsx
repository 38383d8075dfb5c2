import { Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Button } from '@/components/ui/button';
import { Field, Select } from '@/components/ui/field';
import { useDraftCategoryName } from './category-name';
import { ConfirmDialog } from './confirm-dialog';
import type { DraftCategory } from './draft/draft';
import { removeCategory } from './draft/edits';
import { useEditor } from './use-editor';

export function RemoveCategoryDialog({ category }: { category: DraftCategory }): ReactNode {
  const t = useTranslations('rules');
  const { draft, edit } = useEditor();
  const nameOf = useDraftCategoryName();
  const [heirKey, setHeirKey] = useState('');
  const rules = draft.rules.filter(({ categoryKey }) => categoryKey === category.key);
  const risky = rules.filter(({ risk }) => risk).length;
  const heirs = draft.categories.filter(({ key }) => key !== category.key);
  return (
    <ConfirmDialog
      trigger={
        <Button variant="danger" size="sm">
          <Trash2 aria-hidden />
          {t('removeCategory.open')}
        </Button>
      }
      title={<Inert text={t('removeCategory.title', { name: nameOf(category) })} />}
      description={t('removeCategory.description')}
      confirmLabel={t('removeCategory.open')}
      onConfirm={() => edit((now) => removeCategory(now, category.key, heirKey || undefined))}
    >
      {rules.length > 0 && (
        <Field
          label={t('removeCategory.rules', { count: rules.length })}
          hint={heirKey ? t('removeCategory.moved') : t('removeCategory.dropped', { risky })}
        >
          <Select value={heirKey} onChange={({ target }) => setHeirKey(target.value)}>
            <option value="">{t('removeCategory.drop')}</option>
            {heirs.map((heir) => (
              <option key={heir.key} value={heir.key}>
                {t('removeCategory.move', { name: nameOf(heir) })}
              </option>
            ))}
          </Select>
        </Field>
      )}
    </ConfirmDialog>
  );
}

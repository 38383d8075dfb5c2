import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { useDraftCategoryName } from './category-name';
import { useEditor } from './use-editor';

export const DANGERS_ID = 'high-risk';
export const SETTINGS_ID = 'settings';

/** The list is many screens long, so its sections are named at the top. */
export function JumpList(): ReactNode {
  const t = useTranslations();
  const { draft, query } = useEditor();
  const nameOf = useDraftCategoryName();
  if (query.trim()) return null;
  const places = [
    ...draft.categories.map((category) => ({ id: category.key, name: nameOf(category) })),
    { id: DANGERS_ID, name: t('words.risk.high') },
    { id: SETTINGS_ID, name: t('rules.settings.title') },
  ];
  return (
    <nav aria-label={t('rules.jump')} className="flex flex-wrap gap-1.5">
      {places.map(({ id, name }) => (
        <button
          key={id}
          type="button"
          className="rounded-full border px-2.5 text-left text-xs/6 text-soft hover:bg-hover hover:text-ink"
          onClick={() => document.getElementById(id)?.scrollIntoView()}
        >
          <Inert text={name} />
        </button>
      ))}
    </nav>
  );
}

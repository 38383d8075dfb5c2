import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Finding } from '@/lib/kernel/phrase';
import { inLanguage, type Language } from '@/lib/skills/language';
import type { Category } from '@/lib/skills/pack';
import { withCategoryNames } from './category-names';
import { Inert } from './inert';

export function useLanguage(): Language {
  return useLocale() === 'en' ? 'en' : 'zh';
}

/** A category that has since been removed is shown by its id. */
export function useCategoryName(categories: Category[] = []): (id: string) => string {
  const language = useLanguage();
  return (id) => {
    const category = categories.find((known) => known.id === id);
    return category ? inLanguage(category.label, language) : id;
  };
}

/** What a check saw, in the viewer's language. */
export function FindingText({ finding, categories }: { finding: Finding; categories?: Category[] }): ReactNode {
  const t = useTranslations('findings');
  const nameOf = useCategoryName(categories);
  return <Inert text={t(finding.id, withCategoryNames(finding, nameOf))} />;
}

import { useTranslations } from 'next-intl';
import { useLanguage } from '@/components/text/finding';
import { inLanguage } from '@/lib/skills/language';
import type { Category } from '@/lib/skills/pack';

/** A category of a draft may have no name yet. */
export function useDraftCategoryName(): (category: Category) => string {
  const t = useTranslations('rules');
  const language = useLanguage();
  return ({ label }) => inLanguage(label, language) || t('unnamed');
}

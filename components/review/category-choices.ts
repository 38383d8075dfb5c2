import { useLanguage } from '@/components/text/finding';
import { inLanguage } from '@/lib/skills/language';
import type { Background } from '@/lib/views/review';
import type { CategoryChoice } from './suggestion-fields';

/** Labels are in the viewer's language, and recommendations in the ticket's, as the skill's own would be. */
export function useCategoryChoices({ categories, language }: Background): CategoryChoice[] {
  const viewers = useLanguage();
  return categories.map(({ id, label, recommendation }) => ({
    id,
    label: inLanguage(label, viewers),
    recommendation: inLanguage(recommendation, language ?? viewers),
  }));
}

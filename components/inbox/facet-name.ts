import { useTranslations } from 'next-intl';
import { useCategoryName } from '@/components/text/finding';
import { STOP_REASONS } from '@/lib/kernel/gates';
import { INBOX_RISKS, TIME_LEFT, type InboxFacet } from '@/lib/kernel/inbox';
import { ACTION_STATES } from '@/lib/kernel/records';
import type { Category } from '@/lib/skills/pack';

export type Filter = InboxFacet | 'within';
export type FacetName = (filter: Filter, value: string) => string;

/** A filter's value in the viewer's words. One that the product does not know, from an old address, is shown as it is. */
export function useFacetName(categories: Category[]): FacetName {
  const t = useTranslations();
  const categoryName = useCategoryName(categories);
  return (filter, value) => {
    const among = <Known extends string>(known: readonly Known[]): Known | undefined =>
      known.find((each) => each === value);
    const [risk, stop, state, within] = [
      among(INBOX_RISKS),
      among(STOP_REASONS),
      among(ACTION_STATES),
      among(TIME_LEFT),
    ];
    if (filter === 'risk' && risk) return t(`words.risk.${risk}`);
    if (filter === 'reason' && stop) return t(`words.stop.${stop}`);
    if (filter === 'reason' && state) return t(`words.state.${state}`);
    if (filter === 'within' && within) return t('inbox.filter.hours', { hours: parseInt(within) });
    return filter === 'category' ? categoryName(value) : value;
  };
}

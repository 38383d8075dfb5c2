import { hrefOf } from '@/components/links';
import type { InboxView } from '@/lib/kernel/inbox';

/** The address of a view, and of an item in it. What is the default is left out. */
export function inboxHref({ tab, sort, ...filters }: InboxView, item?: string, path = '/inbox'): string {
  return hrefOf(path, {
    tab: tab === 'review' ? undefined : tab,
    ...filters,
    sort: sort === 'oldest' ? undefined : sort,
    item,
  });
}

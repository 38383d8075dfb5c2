import { queryChoice, queryText, type Query } from '@/app/_server/query';
import { INBOX_RISKS, INBOX_SORTS, INBOX_TABS, TIME_LEFT, TIMED_TABS, type InboxView } from '@/lib/kernel/inbox';

export function readView(query: Query): InboxView {
  const tab = queryChoice(query, 'tab', INBOX_TABS) ?? 'review';
  return {
    tab,
    sort: queryChoice(query, 'sort', INBOX_SORTS) ?? 'oldest',
    risk: queryChoice(query, 'risk', INBOX_RISKS),
    agent: queryText(query, 'agent'),
    tool: queryText(query, 'tool'),
    category: queryText(query, 'category'),
    reason: queryText(query, 'reason'),
    within: TIMED_TABS.includes(tab) ? queryChoice(query, 'within', TIME_LEFT) : undefined,
  };
}

import type { ReviewActions } from '@/components/review/review-actions';
import type { FormState } from '@/components/ui/form-state';
import type { Verbs } from '@/lib/countersign';
import type { Entry } from '@/lib/views/entry';

// These are not server actions. A browser runs those one at a time, so a decision would wait behind a look-up
// or behind another decision's slow write, and each answer has the router draw the whole page again.

export type Question = 'listInbox' | 'checkInbox' | 'getInboxEntry';

type Answer<Name extends Question> = Extract<Awaited<ReturnType<Verbs[Name]>>, { ok: true }>['value'];

/** Answers nothing if the server is away or refuses. */
export type Ask = <Name extends Question>(
  name: Name,
  input: Parameters<Verbs[Name]>[1],
) => Promise<Answer<Name> | undefined>;

export const ask: Ask = (name, input) =>
  fetch(`/inbox/${name}`, { method: 'POST', body: JSON.stringify(input) })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);

export interface Acted {
  answer: FormState<unknown>;
  /** The item as it was just afterwards. */
  entry?: Entry;
}

/** Sends a form from an item's card. Answers nothing if the server is away or has failed. */
export function post(name: keyof ReviewActions, item: string, data: FormData): Promise<Acted | undefined> {
  return fetch(`/inbox/act/${name}?${new URLSearchParams({ item })}`, { method: 'POST', body: data })
    .then((response) => (response.ok || response.status === 401 ? response.json() : undefined))
    .catch(() => undefined);
}

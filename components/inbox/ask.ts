import type { Verbs } from '@/lib/countersign';

export type Question = 'listInbox' | 'checkInbox' | 'getInboxEntry';

type Answer<Name extends Question> = Extract<Awaited<ReturnType<Verbs[Name]>>, { ok: true }>['value'];

/** Answers nothing if the server is away or refuses. */
export type Ask = <Name extends Question>(
  name: Name,
  input: Parameters<Verbs[Name]>[1],
) => Promise<Answer<Name> | undefined>;

/** These are not server actions, because a browser runs those one at a time, and a decision would wait behind them. */
export const ask: Ask = (name, input) =>
  fetch(`/inbox/${name}`, { method: 'POST', body: JSON.stringify(input) })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);

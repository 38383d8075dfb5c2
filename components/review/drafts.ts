import { useSyncExternalStore } from 'react';

// Notes that were typed and not sent. They outlive their dialog and their card, and stay in this tab's memory only,
// because they can quote a ticket.

const drafts = new Map<string, string>();
const latest = new Map<string, string>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** `about` is the action or the session, and `kind` the dialog. */
export function saveDraft(about: string, kind: string, text: string): void {
  if (text === '') drafts.delete(`${about} ${kind}`);
  else drafts.set(`${about} ${kind}`, text);
  if (text.trim()) latest.set(kind, text);
  listeners.forEach((listener) => listener());
}

/** What was last typed into a dialog of this kind, sent or not. */
export function latestNote(kind: string): string | undefined {
  return latest.get(kind);
}

export function useDraft(about: string, kind: string): string {
  return useSyncExternalStore(
    subscribe,
    () => drafts.get(`${about} ${kind}`) ?? '',
    () => '',
  );
}

/** The notes about this action or session, whichever dialogs they were typed into. */
export function useUnsent(...about: string[]): string {
  const read = (): string =>
    [...drafts]
      .filter(([key]) => about.some((each) => key.startsWith(`${each} `)))
      .map(([, text]) => text)
      .join('\n');
  return useSyncExternalStore(subscribe, read, () => '');
}

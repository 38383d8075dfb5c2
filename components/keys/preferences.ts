import { useSyncExternalStore } from 'react';

/** Each is on until someone turns it off in this browser. */
export type Preference = 'keys' | 'advance';

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

// A cookie, because a browser that blocks storage throws on any use of it, and signing in needs cookies anyway.
export function prefers(name: Preference): boolean {
  return !document.cookie.split('; ').includes(`countersign-${name}=off`);
}

export function setPreference(name: Preference, on: boolean): void {
  const yearSeconds = 365 * 24 * 3600;
  document.cookie = `countersign-${name}=off; path=/; samesite=strict; max-age=${on ? 0 : yearSeconds}`;
  listeners.forEach((listener) => listener());
}

export function usePreference(name: Preference): boolean {
  return useSyncExternalStore(
    subscribe,
    () => prefers(name),
    () => true,
  );
}

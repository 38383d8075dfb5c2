import { useSyncExternalStore } from 'react';

export type BrowserChoice = 'on' | 'off' | 'denied' | 'unsupported';

const KEY = 'countersign-notifications';

function subscribe(listener: () => void): () => void {
  // Another tab, or the browser's own settings, may have changed it.
  const types = ['storage', 'focus'];
  for (const type of types) addEventListener(type, listener);
  return () => types.forEach((type) => removeEventListener(type, listener));
}

function read(): BrowserChoice {
  if (!isSecureContext || !('Notification' in window)) return 'unsupported';
  if (Notification.permission === 'denied') return 'denied';
  return Notification.permission === 'granted' && localStorage.getItem(KEY) === 'on' ? 'on' : 'off';
}

/** Whether this browser shows notifications. It is `undefined` on the server and while hydrating. */
export function useBrowserChoice(): BrowserChoice | undefined {
  return useSyncExternalStore(subscribe, read, () => undefined);
}

/** Turning them on asks for the browser's permission, which it gives only after a click. */
export async function choose(choice: 'on' | 'off'): Promise<BrowserChoice> {
  if (choice === 'on') await Notification.requestPermission();
  localStorage.setItem(KEY, choice);
  dispatchEvent(new Event('storage'));
  return read();
}

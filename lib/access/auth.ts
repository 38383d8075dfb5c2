import type { Store } from '@/db/store';
import type { Core } from '@/lib/kernel/context';
import type { Auth } from './better-auth';

const opened = new WeakMap<Store, Promise<Auth>>();

/** better-auth is slow to load, and neither a command nor the API needs it, so it waits for the first browser. */
export function authOf(core: Core): Promise<Auth> {
  let auth = opened.get(core.store);
  if (!auth) opened.set(core.store, (auth = import('./better-auth').then(({ createAuth }) => createAuth(core))));
  return auth;
}

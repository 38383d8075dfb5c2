import 'server-only';
import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { cache } from 'react';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { currentPath } from './request';
import { show } from './show';

/** The context of whoever is signed in, if anyone is. */
export const viewer = cache(async (): Promise<Context | undefined> => {
  // Reading the request comes first: it tells the build, which has no core, not to render the page ahead of time.
  const cookieHeader = (await cookies()).toString();
  const { core, verbs } = bridge();
  const result = await verbs.authenticateBrowser(core, { cookieHeader });
  return !result.ok && result.problem.code === 'unauthenticated' ? undefined : show(result);
});

/** The viewer's context. Anyone else goes to the sign-in page, and comes back afterwards. Call it before `bridge()`. */
export async function signedIn(): Promise<Context> {
  const context = await viewer();
  if (context) return context;
  const next = await currentPath();
  redirect(next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`);
}

import 'server-only';
import { cookies, headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { cache } from 'react';
import { bridge, TRACE_HEADER } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import type { Result } from '@/lib/kernel/problem';
import { currentPath } from './request';
import { show } from './show';

export const SEAT_COOKIE = 'countersign-seat';

function known(result: Result<Context>): Context | undefined {
  return !result.ok && result.problem.code === 'unauthenticated' ? undefined : show(result);
}

/** The context of whoever is signed in, if anyone is. A seat in a class comes first, so that an admin can take the lab. */
export const viewer = cache(async (): Promise<Context | undefined> => {
  // Reading the request comes first: it tells the build, which has no core, not to render the page ahead of time.
  const jar = await cookies();
  const { core, verbs } = bridge();
  const secret = jar.get(SEAT_COOKIE)?.value;
  const learner = secret ? known(await verbs.authenticateLearner(core, { secret })) : undefined;
  const context = learner ?? known(await verbs.authenticateBrowser(core, { cookieHeader: jar.toString() }));
  return context && { ...context, traceId: (await headers()).get(TRACE_HEADER) ?? context.traceId };
});

/** The viewer's context. Anyone else goes to the sign-in page, and comes back afterwards. Call it before `bridge()`. */
export async function signedIn(): Promise<Context> {
  const context = await viewer();
  if (context) return context;
  const next = await currentPath();
  if ((await cookies()).has(SEAT_COOKIE) && !/^\/(?:lab|projector)/.test(next)) redirect('/class');
  redirect(next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`);
}

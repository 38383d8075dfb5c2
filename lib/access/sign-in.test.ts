import { expect, onTestFinished, test, vi } from 'vitest';
import { verbs } from '@/lib/countersign';
import { install, must, refusal } from '@/test/installation';
import { cookiesOf, PASSWORD, person } from '@/test/people';
import { ALLOWED_FAILURES } from './sign-in-attempts';

const DAY_MS = 24 * 60 * 60 * 1000;

test('signing out ends that browser’s session and no other', async () => {
  const site = await install();
  const { core } = site;
  const member = await person(site, 'member', 'reviewer');
  const second = await must(verbs.signIn(core, { email: ' MEMBER@example.com ', password: PASSWORD }));

  expect(await must(verbs.signOut(core, cookiesOf(second)))).toEqual({ cookieName: second.name });
  await must(verbs.signOut(core, cookiesOf(second)));

  await refusal(verbs.authenticateBrowser(core, cookiesOf(second)), 'unauthenticated');
  await must(verbs.authenticateBrowser(core, member.cookies));
});

test('failures are limited, and are answered alike whether or not the account exists', async () => {
  const site = await install();
  await person(site, 'member', 'reviewer');
  const other = await person(site, 'other', 'reviewer');
  const guess = (email: string) =>
    Promise.all(
      Array.from({ length: ALLOWED_FAILURES + 2 }, () => verbs.signIn(site.core, { email, password: 'a wrong guess' })),
    );

  const known = await guess('member@example.com');

  expect(known).toEqual(await guess('nobody@example.com'));
  expect(known.map((result) => !result.ok && result.problem.code)).toEqual([
    ...Array(ALLOWED_FAILURES).fill('unauthenticated'),
    'rate_limited',
    'rate_limited',
  ]);
  await refusal(verbs.signIn(site.core, { email: 'Member@example.com', password: PASSWORD }), 'rate_limited');
  await must(verbs.signIn(site.core, { email: other.email, password: PASSWORD }));
});

test('a session renews with use, and ends after fourteen idle days', async () => {
  const site = await install();
  const { cookies } = await person(site, 'member', 'reviewer');
  // better-auth reads the system's clock.
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());

  for (const idleDays of [10, 10, 13]) {
    vi.setSystemTime(Date.now() + idleDays * DAY_MS);
    await must(verbs.authenticateBrowser(site.core, cookies));
  }
  vi.setSystemTime(Date.now() + 15 * DAY_MS);
  await refusal(verbs.authenticateBrowser(site.core, cookies), 'unauthenticated');
});

test('a cookie is good only as it was signed, and each installation has its own', async () => {
  const [here, there] = [await install(), await install()];
  const { cookieHeader } = (await person(here, 'member', 'reviewer')).cookies;
  const theirs = (await person(there, 'member', 'auditor')).cookies.cookieHeader;
  const both = { cookieHeader: `${cookieHeader}; ${theirs}` };

  expect((await must(verbs.authenticateBrowser(here.core, both))).actor.role).toBe('reviewer');
  expect((await must(verbs.authenticateBrowser(there.core, both))).actor.role).toBe('auditor');
  for (const wrong of ['', theirs, cookieHeader.slice(0, cookieHeader.lastIndexOf('.'))]) {
    await refusal(verbs.authenticateBrowser(here.core, { cookieHeader: wrong }), 'unauthenticated');
  }
});

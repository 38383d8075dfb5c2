import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { COMMAND_LINE } from '@/lib/kernel/context';
import { install, must, refusal } from '@/test/installation';
import { cookiesOf, countEvents, details, elsewhere, PASSWORD, person, secretOf } from '@/test/people';
import { contextFor } from './context';
import { ALLOWED_FAILURES, countAttempt } from './sign-in-attempts';

const password = 'an altogether new phrase';

async function forgetful() {
  const site = await install();
  const member = await person(site, 'member', 'reviewer');
  const { email } = member;
  const newSecret = async () =>
    secretOf(await must(verbs.createResetLink(contextFor(site.core, COMMAND_LINE), { email })));
  return { ...site, member, email, newSecret };
}

test('a link sets the password once, ends the other sessions and lifts a lock-out', async () => {
  const site = await forgetful();
  const { core, member, email } = site;
  for (let count = 0; count <= ALLOWED_FAILURES; count++) await countAttempt(core, email);
  const secret = await site.newSecret();

  expect(await must(verbs.readResetLink(core, { secret }))).toEqual({ name: 'member', email });
  await refusal(verbs.resetPassword(core, { secret, password: 'short' }), 'invalid_input');
  await must(verbs.authenticateBrowser(core, member.cookies));
  const cookie = await must(verbs.resetPassword(core, { secret, password }));

  await must(verbs.authenticateBrowser(core, cookiesOf(cookie)));
  await refusal(verbs.authenticateBrowser(core, member.cookies), 'unauthenticated');
  await refusal(verbs.signIn(core, { email, password: PASSWORD }), 'unauthenticated');
  await must(verbs.signIn(core, { email, password }));
  await refusal(verbs.resetPassword(core, { secret, password: PASSWORD }), 'expired');
  expect(await countEvents(site, 'password.changed')).toBe(1);
});

test('a link ends when it is replaced, after an hour, and when its person is removed', async () => {
  const { core, admin, member, advance, newSecret } = await forgetful();

  const replaced = await newSecret();
  const old = await newSecret();
  await refusal(verbs.resetPassword(core, { secret: replaced, password }), 'expired');
  advance(60 * 60 * 1000);
  await refusal(verbs.resetPassword(core, { secret: old, password }), 'expired');
  const orphaned = await newSecret();
  await must(verbs.removeMember(admin, { id: member.actor.id }));
  await refusal(verbs.resetPassword(core, { secret: orphaned, password }), 'expired');
});

test('only the command line makes a link, for its own workspace, and the link does nothing else', async () => {
  const site = await forgetful();
  const { core, email } = site;

  await refusal(verbs.createResetLink(site.admin, { email }), 'forbidden');
  await refusal(verbs.createResetLink(site.reviewer, { email }), 'forbidden');
  await refusal(verbs.createResetLink(await elsewhere(site), { email }), 'not_found');
  await refusal(verbs.createResetLink(contextFor(core, COMMAND_LINE), { email: 'nobody@example.com' }), 'not_found');
  await refusal(verbs.join(core, { secret: await site.newSecret(), ...details('twin') }), 'not_found');
});

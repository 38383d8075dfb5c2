import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { install, must, refusal } from '@/test/installation';
import { countEvents, details, elsewhere, PASSWORD, person, secretOf } from '@/test/people';

test('a new role holds for the next request, by browser and by token, and is logged once', async () => {
  const site = await install();
  const { core, admin } = site;
  const member = await person(site, 'member', 'reviewer');
  const { token } = await must(verbs.createToken(member, { name: 'member', role: 'reviewer' }));

  await must(verbs.changeRole(admin, { id: member.actor.id, role: 'auditor' }));
  await must(verbs.changeRole(admin, { id: member.actor.id, role: 'auditor' }));

  expect((await must(verbs.authenticateBrowser(core, member.cookies))).actor.role).toBe('auditor');
  expect((await must(verbs.authenticateToken(core, token))).actor.role).toBe('auditor');
  expect((await site.events()).filter(({ type }) => type === 'actor.role_changed')).toMatchObject([
    { actor: 'admin', data: { name: 'member', from: 'reviewer', role: 'auditor' } },
  ]);
});

test('a program cannot be promoted', async () => {
  const { admin, agent } = await install();

  await refusal(verbs.changeRole(admin, { id: agent.actor.id, role: 'reviewer' }), 'invalid_transition');
});

test('removal ends every way in, frees the address and keeps the name', async () => {
  const site = await install();
  const { core, admin } = site;
  const member = await person(site, 'member', 'reviewer');
  const { token } = await must(verbs.createToken(member, { name: 'member', role: 'reviewer' }));
  const { id } = member.actor;

  await must(verbs.removeMember(admin, { id }));
  await must(verbs.removeMember(admin, { id }));

  await refusal(verbs.authenticateBrowser(core, member.cookies), 'unauthenticated');
  await refusal(verbs.authenticateToken(core, token), 'unauthenticated');
  await refusal(verbs.signIn(core, { email: member.email, password: PASSWORD }), 'unauthenticated');
  await refusal(verbs.changeRole(admin, { id, role: 'admin' }), 'not_found');
  expect([await countEvents(site, 'actor.removed'), await countEvents(site, 'token.revoked')]).toEqual([1, 1]);
  expect((await must(verbs.listMembers(admin, {}))).map(({ name }) => name)).not.toContain('member');
  expect(await core.store.reader.db.select().from(core.store.reader.t.authSessions)).toEqual([]);

  const secret = secretOf(await must(verbs.createInvitation(admin, { role: 'reviewer' })));
  await refusal(verbs.join(core, { secret, ...details('member') }), 'invalid_input');
  await must(verbs.join(core, { secret, ...details('member'), name: 'member again' }));
});

test('the last admin who can sign in stays, even when two demote each other at once', async () => {
  const site = await install();
  const one = await person(site, 'one', 'admin');
  await refusal(verbs.changeRole(one, { id: one.actor.id, role: 'reviewer' }), 'invalid_transition');
  await refusal(verbs.removeMember(site.admin, { id: one.actor.id }), 'invalid_transition');

  const two = await person(site, 'two', 'admin');
  const results = await Promise.all([
    verbs.changeRole(one, { id: two.actor.id, role: 'reviewer' }),
    verbs.removeMember(two, { id: one.actor.id }),
  ]);

  expect(results.map(({ ok }) => ok)).toEqual([true, false]);
});

test('only an admin of the same workspace changes a member', async () => {
  const site = await install();
  const { id } = (await person(site, 'member', 'auditor')).actor;
  const stranger = await elsewhere(site);

  await refusal(verbs.changeRole(site.reviewer, { id, role: 'admin' }), 'forbidden');
  await refusal(verbs.removeMember(site.reviewer, { id }), 'forbidden');
  await refusal(verbs.listMembers(site.agent, {}), 'forbidden');
  await refusal(verbs.changeRole(stranger, { id, role: 'admin' }), 'not_found');
  await refusal(verbs.removeMember(stranger, { id }), 'not_found');

  expect(await must(verbs.listMembers(stranger, {}))).toEqual([]);
  expect(await must(verbs.listMembers(site.reviewer, {}))).toContainEqual(
    expect.objectContaining({ id, role: 'auditor', email: 'member@example.com' }),
  );
});

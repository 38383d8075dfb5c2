import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { install, must, refusal } from '@/test/installation';
import { countEvents, details, elsewhere, person, secretOf } from '@/test/people';

const DAY_MS = 24 * 60 * 60 * 1000;

test('an admin invites a person for seven days', async () => {
  const { core, admin, reviewer, agent, advance } = await install();
  await refusal(verbs.createInvitation(reviewer, { role: 'auditor' }), 'forbidden');
  await refusal(verbs.createInvitation(admin, { role: 'agent' as 'admin' }), 'invalid_input');
  await refusal(verbs.listInvitations(agent, {}), 'forbidden');
  const secret = secretOf(await must(verbs.createInvitation(admin, { role: 'auditor' })));

  advance(6 * DAY_MS);
  expect(await must(verbs.readJoinLink(core, { secret }))).toEqual({
    kind: 'invitation',
    role: 'auditor',
    inviter: 'admin',
  });
  expect(await must(verbs.listInvitations(reviewer, {}))).toMatchObject([{ role: 'auditor', inviter: 'admin' }]);

  advance(DAY_MS);
  expect((await refusal(verbs.join(core, { secret, ...details('late') }), 'expired')).detail).toContain('expired');
  expect(await must(verbs.listInvitations(reviewer, {}))).toEqual([]);
});

test('an invitation is revoked once, by an admin of its workspace', async () => {
  const site = await install();
  const link = await must(verbs.createInvitation(site.admin, { role: 'reviewer' }));
  const { id } = link;
  const stranger = await elsewhere(site);

  await refusal(verbs.revokeInvitation(site.reviewer, { id }), 'forbidden');
  await refusal(verbs.revokeInvitation(stranger, { id }), 'not_found');
  expect(await must(verbs.listInvitations(stranger, {}))).toEqual([]);
  await must(verbs.revokeInvitation(site.admin, { id }));
  await must(verbs.revokeInvitation(site.admin, { id }));

  expect(await countEvents(site, 'link.revoked')).toBe(1);
  await refusal(verbs.join(site.core, { secret: secretOf(link), ...details('late') }), 'expired');
});

test('revoking an invitation that was used says so', async () => {
  const { core, admin } = await install();
  const link = await must(verbs.createInvitation(admin, { role: 'reviewer' }));
  await must(verbs.join(core, { secret: secretOf(link), ...details('quick') }));

  await refusal(verbs.revokeInvitation(admin, { id: link.id }), 'invalid_transition');
});

test('an invitation dies for good when its maker stops being an admin', async () => {
  const site = await install();
  const { core, admin } = site;
  await person(site, 'stays', 'admin');
  const maker = await person(site, 'maker', 'admin');
  const { id } = maker.actor;
  const invite = async () => ({ secret: secretOf(await must(verbs.createInvitation(maker, { role: 'admin' }))) });

  const beforeDemotion = await invite();
  await must(verbs.changeRole(admin, { id, role: 'reviewer' }));
  // `maker` is still the context of a request that began while they were an admin.
  await refusal(verbs.readJoinLink(core, await invite()), 'expired');
  await must(verbs.changeRole(admin, { id, role: 'admin' }));
  await refusal(verbs.readJoinLink(core, beforeDemotion), 'expired');

  const beforeRemoval = await invite();
  await must(verbs.removeMember(admin, { id }));
  await refusal(verbs.readJoinLink(core, beforeRemoval), 'expired');
  expect(await must(verbs.listInvitations(admin, {}))).toEqual([]);
});

test('a person joins the workspace of their invitation', async () => {
  const site = await install();
  const joined = await person({ ...site, admin: { ...(await elsewhere(site)), token: '' } }, 'guest', 'reviewer');

  expect(joined.workspaceId).toBe('other');
  expect((await must(verbs.listMembers(site.admin, {}))).map(({ name }) => name)).not.toContain('guest');
});

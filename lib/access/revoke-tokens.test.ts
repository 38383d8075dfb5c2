import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { install, must, refusal } from '@/test/installation';
import { countEvents, elsewhere } from '@/test/people';

test('an admin revokes one token once, and the holder’s others go on', async () => {
  const site = await install();
  const { core, admin, agent } = site;
  const { id, token } = await must(verbs.createToken(admin, { role: 'agent', name: 'agent' }));

  await must(verbs.revokeToken(admin, { id }));
  await must(verbs.revokeToken(admin, { id }));

  await refusal(verbs.authenticateToken(core, token), 'unauthenticated');
  await must(verbs.authenticateToken(core, agent.token));
  expect(await countEvents(site, 'token.revoked')).toBe(1);
  expect((await must(verbs.listTokens(admin, {}))).map((each) => each.id)).not.toContain(id);
});

test('anyone else revokes only their own, and sees others’ only if they may audit', async () => {
  const site = await install();
  const intake = await site.actor('intake');
  const stranger = await elsewhere(site);
  const own = await must(verbs.listTokens(intake, {}));
  expect(own).toMatchObject([{ name: 'intake', hint: intake.token.slice(-4) }]);
  const { id } = own[0];

  expect(await must(verbs.listTokens(site.reviewer, {}))).toContainEqual(own[0]);
  expect(await must(verbs.listTokens(stranger, {}))).toEqual([]);
  for (const caller of [site.reviewer, site.agent, stranger])
    await refusal(verbs.revokeToken(caller, { id }), 'not_found');
  await must(verbs.revokeToken(intake, { id }));
});

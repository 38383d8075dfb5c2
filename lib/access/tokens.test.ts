import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { isStored } from '@/test/engine';
import { install, must, refusal } from '@/test/installation';

test('a token acts as its actor, and only its digest is stored', async () => {
  const { core, admin, dataDir } = await install();
  const { token } = await must(verbs.createToken(admin, { role: 'agent', name: 'triage' }));

  expect((await must(verbs.authenticateToken(core, token))).actor).toMatchObject({ name: 'triage', role: 'agent' });
  await refusal(verbs.authenticateToken(core, `${token}0`), 'unauthenticated');
  expect(isStored(dataDir, token)).toBe(false);
});

test('nobody but the command line makes a token that decides as someone else', async () => {
  const { admin, reviewer, agent } = await install();

  await refusal(verbs.createToken(admin, { role: 'reviewer', name: 'reviewer' }), 'forbidden');
  await refusal(verbs.createToken(admin, { role: 'admin', name: 'second' }), 'forbidden');
  await refusal(verbs.createToken(reviewer, { role: 'agent', name: 'helper' }), 'forbidden');
  await refusal(verbs.createToken(reviewer, { role: 'admin', name: 'reviewer' }), 'invalid_input');
  await refusal(verbs.createToken(agent, { role: 'agent', name: 'agent' }), 'forbidden');
  await must(verbs.createToken(reviewer, { role: 'reviewer', name: 'reviewer' }));
});

import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { install, must, refusal } from '@/test/installation';
import { DEFAULT_POLICY } from './schema';

async function form() {
  const { admin, reviewer } = await install();
  const { version: basedOn, tools, ...rest } = await must(verbs.getPolicySettings(admin, {}));
  const settings = { ...rest, basedOn, tools: tools.map(({ name, tier, paths }) => ({ name, tier, paths })) };
  return { admin, reviewer, settings, yaml: async () => (await must(verbs.getPolicy(admin, {}))).yaml };
}

test('an untouched form changes nothing', async () => {
  const { admin, settings, yaml } = await form();
  expect(await must(verbs.applyPolicySettings(admin, settings))).toMatchObject({ changed: false });
  expect(await yaml()).toBe(DEFAULT_POLICY);
});

test('a change keeps the file’s comments and what the form does not show', async () => {
  const { admin, settings, yaml } = await form();
  const tools = [{ name: 'write_result', tier: 'approval' as const, paths: ['results/*.json', 'results/a: b, #c'] }];
  await must(
    verbs.applyPolicySettings(admin, {
      ...settings,
      mode: 'read_only',
      seconds: { ...settings.seconds, write: 2.5 },
      tools,
    }),
  );
  expect(await must(verbs.getPolicySettings(admin, {}))).toMatchObject({
    mode: 'read_only',
    seconds: { write: 2.5 },
    tools: expect.arrayContaining([{ ...tools[0], effect: 'write', agents: [] }]),
  });
  for (const kept of ['# by_tier:', 'expiresAfter: 7d', 'This workspace never contacts customers.'])
    expect(await yaml()).toContain(kept);
});

test('the form is held to the same checks as the file', async () => {
  const { admin, reviewer, settings, yaml } = await form();
  await refusal(
    verbs.applyPolicySettings(admin, { ...settings, tools: [{ name: 'write_result', tier: 'auto' }] }),
    'invalid_input',
  );
  await refusal(verbs.applyPolicySettings(admin, { ...settings, mode: 'read_only', basedOn: 0 }), 'stale');
  await refusal(verbs.applyPolicySettings(reviewer, settings), 'forbidden');
  expect(await yaml()).toBe(DEFAULT_POLICY);
});

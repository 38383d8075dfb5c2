import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { connected, PATIENTLY } from '@/test/connected';
import { must } from '@/test/installation';
import { PLANTED } from '@/test/upstream/upstream';
import { manifestAnswer } from './manifest';
import { manifestDifference } from './manifest-difference';

test('the manifest lists what each agent can call, and a copy shows each difference', PATIENTLY, async () => {
  const w = await connected();
  const billing = await w.actor('agent', 'billing');
  const refund = {
    tier: 'absent',
    agents: { billing: 'approval' },
    target: 'customer',
    limits: { amount: { max: 9 } },
  };
  const totals = { refunds: { tools: 'crm__refund', sum: 'input.amount', max: 90, per: '36h' } };
  const manifest = async () =>
    manifestAnswer.parse(JSON.parse(JSON.stringify(await must(verbs.getManifest(w.admin, {})))));
  await w.policy({ tools: { crm__refund: refund }, totals });

  const copy = await manifest();

  for (const [index, agent] of [w.agent, billing].entries()) {
    const listed = (await must(verbs.listTools(agent, {}))).items.map(({ name, tier }) => ({ name, tier }));
    expect(copy.agents[index]).toMatchObject({
      name: agent.actor.name,
      tools: listed.sort((a, b) => a.name.localeCompare(b.name)),
    });
  }
  expect(copy.agents[1]?.tools[1]).toMatchObject({
    name: 'crm__refund',
    effect: 'write',
    scope: { connector: 'crm', target: ['customer'] },
    totals: [{ name: 'refunds', max: 90, per: '36h' }],
    credentials: ['CRM_SECRET'],
  });
  expect(JSON.stringify(copy)).not.toContain(PLANTED);
  await w.policy({ totals, timeouts: { model: '9s' }, tools: { crm__refund: refund } });
  expect(manifestDifference(copy, await manifest())).toEqual([]);

  const looser = { ...refund, agents: { billing: 'auto' }, limits: { amount: { max: 99 } } };
  await w.policy({ mode: 'by_tier', tools: { crm__refund: looser, classify_ticket: { tier: 'absent' } } });

  expect(manifestDifference(copy, await manifest())).toEqual([
    'The mode was "confirm_writes", and is now "by_tier"',
    'agent, any other agent:',
    '  - classify_ticket (reads, auto, labels untrusted)',
    'billing:',
    '  - classify_ticket (reads, auto, labels untrusted)',
    '  ~ crm__refund: tier was "approval", and is now "auto"',
    '  ~ crm__refund: limits was {"amount":{"max":9}}, and is now {"amount":{"max":99}}',
    '  ~ crm__refund: totals no longer has {"max":90,"name":"refunds","per":"36h","sum":"input.amount","then":"refuse"}',
  ]);
  await w.policy({ mode: 'read_only' });
  expect((await manifest()).others.map(({ name }) => name)).toEqual(['classify_ticket', 'read_ticket']);
});

import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { connected, REFUND } from '@/test/connected';
import { must } from '@/test/installation';
import { CRM_TOOLS } from '@/test/upstream/upstream';

test('a card shows what its session did before, or else what its agent just did', async () => {
  const rules = [{ when: 'input.amount > 100', then: 'high_risk' }];
  const w = await connected('stdio', { ...CRM_TOOLS, crm__refund: { tier: 'approval', rules } });
  const { id: sessionId } = await must(verbs.openSession(w.agent, {}));
  await w.ask('crm__lookup', { customer: 'elsewhere' });
  await w.ask('crm__lookup', { customer: 'C-1', then: 'fail' }, { sessionId });
  await w.send('crm__lookup', {}, { sessionId });
  await verbs.callTool(await w.actor('agent', 'another'), { tool: 'crm__lookup', input: { customer: 'theirs' } });
  const { id: actionId } = await w.ask('crm__refund', REFUND, { sessionId });
  const { stop } = (await must(w.send('crm__refund', { ...REFUND, amount: 500 }, { sessionId }))).submission;

  expect((await must(verbs.getReview(w.reviewer, { actionId }))).earlier).toMatchObject({
    latest: [{ preview: 'customer: C-1 · then: fail', state: 'failed' }],
    total: 1,
    refusals: 1,
  });
  const { earlier, labels } = await must(verbs.getStop(w.reviewer, { stopId: stop!.id }));
  expect(earlier!.latest.map(({ tool }) => tool)).toEqual(['crm__lookup', 'crm__lookup', 'crm__refund']);
  expect(labels!.definition!.title).toBe('Refund a customer');
  // The read that failed is no work for a person.
  expect(await w.inbox()).toMatchObject({ review: 1, lapsed: 0 });
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCore, verbs } from '@/lib/countersign';
import { connected, REFUND } from '@/test/connected';
import { must, refusal, temporaryFolder } from '@/test/installation';
import { BILLING, world } from '@/test/world';
import { backUp } from './backup';
import { checkCertificate } from './check-certificate';
import { restore } from './restore';

test('a connector’s write has a certificate, a row in the register and a replay, and no rollback', async () => {
  const w = await connected();
  await w.ask('crm__lookup', { customer: 'C-1' });
  const { id: actionId, scope } = await w.write('crm__refund', REFUND, { idempotencyKey: 'k' });

  const certificate = await must(verbs.getCertificate(w.admin, { actionId }));
  expect(checkCertificate(JSON.stringify(certificate))).toMatchObject({
    flaws: [],
    certificate: { card: { input: REFUND } },
  });
  expect((await must(verbs.browseRegister(w.admin, {}))).items).toMatchObject([
    { id: actionId, scope, state: 'done', reviewers: ['reviewer'], rollback: null },
  ]);
  expect(await must(verbs.replayKey(w.reviewer, { key: 'k', actorId: w.agent.actor.id }))).toMatchObject({
    before: { count: 1 },
    after: { count: 1 },
    answer: { submission: { outcome: 'done' } },
  });
  await refusal(
    verbs.rollBackAction(w.reviewer, { actionId, reason: 'No.', idempotencyKey: 'r' }),
    'invalid_transition',
  );
  expect(w.crm.calls()).toHaveLength(2);
});

test.each([
  [`UPDATE actions SET result = replace(result, 'Done.', 'Paid.')`, 'verify.resultEdited'],
  [`UPDATE tool_definitions SET body = replace(body, 'money', 'nothing')`, 'verify.controlDiffers'],
  [`UPDATE connector_tools SET accepted_digest = (SELECT min(digest) FROM tool_definitions)`, 'verify.controlDiffers'],
  [`DELETE FROM connector_tools WHERE name = 'crm__update_ticket'`, 'verify.controlDiffers'],
])('verify sees %s', async (statement, id) => {
  const w = await connected();
  await w.write('crm__refund', REFUND);
  w.sql(statement);
  expect((await w.flaws())[0]).toMatchObject({ id });
});

test('erasing a ticket takes its text out of connectors’ arguments and answers', async () => {
  const w = await connected();
  await w.ticket();
  w.crm.set('quote', `The customer wrote: ${BILLING}`);
  await w.ask('crm__lookup', { customer: 'C-1', then: 'quote' });
  await w.write('crm__refund', { ...REFUND, then: 'quote' });
  await w.write('crm__refund', { ...REFUND, note: BILLING });
  const unrelated = await w.write('crm__refund', { ...REFUND, amount: 1 });

  expect(await must(verbs.eraseTicket(w.admin, { key: 'T-1', reason: 'Asked to.' }))).toMatchObject({ actions: 3 });
  expect([w.stores('charged twice for one'), await w.read(unrelated), await w.flaws()]).toEqual([false, unrelated, []]);
});

test('a restored backup keeps its connectors and pins, and doubts a call that was waiting', async () => {
  const w = await connected();
  const waiting = await w.ask('crm__refund', REFUND);
  const [file, dataDir] = [join(temporaryFolder(), 'backup.tgz'), temporaryFolder()];
  await must(backUp(w.core, file));
  await must(w.approve(waiting));

  await must(restore(file, dataDir, (folder) => openCore({ dataDir: folder, setUp: false })));
  const again = await world(dataDir);
  expect((await again.read(waiting)).state).toBe('unknown');
  await must(verbs.liftHalt(again.admin, {}));
  const call = async (tool: string, input: object) =>
    (await must(verbs.callTool(again.agent, { tool, input: input as never, idempotencyKey: tool }))).submission.outcome;
  expect([await call('crm__refund', REFUND), await call('crm__lookup', { customer: 'C-1' })]).toEqual([
    'stopped',
    'done',
  ]);
  expect((await must(verbs.verifyLog(again.admin, {}))).flaws).toEqual([]);
});

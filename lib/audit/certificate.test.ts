import { createPublicKey, verify } from 'node:crypto';
import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { canonicalJson, sha256 } from '@/lib/kernel/digest';
import { signDocument } from '@/lib/log/signing';
import { must, refusal, temporaryFolder } from '@/test/installation';
import { history, rewrite, tamper } from '@/test/tampering';
import { BILLING, world } from '@/test/world';
import type { Certificate } from './certificate';
import { checkCertificate } from './check-certificate';

const flawsOf = (certificate: object, key?: string) =>
  checkCertificate(JSON.stringify(certificate, null, 2), key).flaws.map(({ id }) => id);

test('a certificate holds the whole story of a write, under a plain Ed25519 signature', async () => {
  const { w, done } = await history();

  const certificate = await must(verbs.getCertificate(await w.actor('auditor'), { actionId: done.id }));

  const written = w.files()['results/T-1.json']!;
  expect(certificate).toMatchObject({
    ticket: { key: 'T-1', version: 1, description: BILLING },
    card: { changes: [{ before: null, after: written }], policy: { version: 1 }, suggestion: { category: 'billing' } },
    events: [
      { type: 'action.requested' },
      { actor: 'reviewer', data: { verdict: 'approve', fingerprint: done.fingerprint } },
      { type: 'action.applying' },
      { data: { targetDigest: sha256(written) } },
    ],
  });
  const { signature, ...covered } = certificate;
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: certificate.publicKey }, format: 'jwk' });
  expect(verify(null, Buffer.from(canonicalJson(covered)), key, Buffer.from(signature, 'base64url'))).toBe(true);
  expect(flawsOf(certificate, certificate.checkpoint.publicKey)).toEqual([]);
});

test.each<[string, (certificate: Certificate) => void, string]>([
  ['the ticket', ({ ticket }) => void (ticket!.description = 'Other words.'), 'certificate.otherTicket'],
  ['the change', ({ card }) => void (card.changes[0]!.before = 'x'), 'certificate.otherCard'],
  ['the reviewer', ({ events }) => void (events[1]!.actor = 'admin'), 'verify.altered'],
  ['the approval', ({ events }) => void events.splice(1, 1), 'verify.unapproved'],
  ['the read-back', ({ events }) => void events.pop(), 'certificate.notDone'],
])('a change to %s shows, even if it is signed again', async (_part, change, flaw) => {
  const { w, done } = await history();
  const certificate = await must(verbs.getCertificate(w.admin, { actionId: done.id }));

  change(certificate);

  expect(flawsOf(certificate)).toEqual(['certificate.badSignature']);
  const { signature: _, ...contents } = certificate;
  expect(flawsOf(signDocument(temporaryFolder(), contents), certificate.publicKey)).toEqual([
    'certificate.otherKey',
    flaw,
  ]);
});

test('nothing is signed for a write that is not done, or whose record has been touched', async () => {
  const [first, second] = [await history(), await history()];
  await refusal(verbs.getCertificate(first.w.admin, { actionId: first.pending.id }), 'invalid_transition');

  tamper(first.w, `UPDATE ticket_versions SET description = 'Other words.'`);
  await rewrite(second.w, (event) => ({ ...event, actor: event.actor.toUpperCase() }), { sign: false });

  for (const { w, done } of [first, second])
    await refusal(verbs.getCertificate(w.admin, { actionId: done.id }), 'refused');
  expect([flawsOf({}), checkCertificate('not JSON').flaws[0]?.id]).toEqual([
    ['certificate.notOne'],
    'certificate.notOne',
  ]);
});

test('an automatic write, an edited one, a rollback and an erased one each have a valid certificate', async () => {
  const w = await world();
  await w.ticket();
  const erased = await must(w.approve((await must(w.run())).submission.action!));
  const { id: actionId, fingerprint } = await w.request('results/a');
  const edited = await must(
    w.approve(
      await must(
        verbs.reviseAction(w.reviewer, { actionId, fingerprint, input: { path: 'results/a', content: 'edited' } }),
      ),
    ),
  );
  const undo = await must(
    w.approve(
      (await must(verbs.rollBackAction(w.reviewer, { actionId, reason: 'No.', idempotencyKey: 'u' }))).submission
        .action!,
    ),
  );
  await w.policy({ mode: 'by_tier', tools: { write_result: { tier: 'auto' } } });
  const automatic = await w.request('results/b');
  await must(verbs.eraseTicket(w.admin, { key: 'T-1', reason: 'Asked for.' }));

  for (const { id } of [automatic, edited, undo, erased]) {
    const certificate = await must(verbs.getCertificate(w.admin, { actionId: id }));
    expect([flawsOf(certificate), JSON.stringify(certificate).includes('charged')]).toEqual([[], false]);
  }
});

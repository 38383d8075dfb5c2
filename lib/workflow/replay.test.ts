import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { sha256 } from '@/lib/kernel/digest';
import { must, refusal } from '@/test/installation';
import { elsewhere } from '@/test/people';
import { world, type World } from '@/test/world';

const key = { idempotencyKey: 'k' };

test.each<[string, (w: World) => ReturnType<World['run']>]>([
  ['a run', (w) => w.run('t-1', 'k')],
  ['a suggestion', (w) => w.suggest(key)],
  ['a suggestion that stopped', (w) => w.suggest({ ...key, evidence: [] })],
  ['a direct write', (w) => w.call('results/a', 'a', { ...key, reason: 'Why not.' })],
  [
    'an automatic write',
    (w) =>
      w
        .policy({ mode: 'by_tier', tools: { write_result: { tier: 'auto' } } })
        .then(() => w.call('results/a', 'a', key)),
  ],
  ['a read', (w) => verbs.callTool(w.agent, { tool: 'read_ticket', input: { key: 'T-1' }, ...key })],
])('the key of %s gives a reviewer what it gives its agent, and creates nothing', async (_name, send) => {
  const w = await world();
  await w.ticket();
  const { submission } = await must(send(w));
  if (submission.outcome === 'approval_required') await must(w.approve(submission.action!));
  const asked = { key: 'k', actorId: w.agent.actor.id };
  const [files, actions] = [w.files(), await w.actions()];
  const { first, call, changed } = await must(verbs.getKey(w.reviewer, asked));

  const replayed = await must(verbs.replayKey(w.reviewer, asked));

  expect(first).toEqual(submission);
  expect((await w.events()).at(-1)).toMatchObject({
    type: 'key.replayed',
    actor: 'reviewer',
    data: { owner: 'agent', effects: w.effects() },
  });
  expect(replayed.answer).toEqual({ submission: (await must(send(w))).submission });
  const [content] = Object.values(files);
  expect([replayed.after, replayed.before.count, replayed.before.digest]).toEqual([
    replayed.before,
    w.effects(),
    content && sha256(content),
  ]);

  expect((await must(verbs.replayKey(w.reviewer, { ...asked, request: call!.request as never }))).answer).toEqual(
    replayed.answer,
  );
  expect((await must(verbs.replayKey(w.reviewer, { ...asked, request: changed as never }))).answer).toMatchObject({
    problem: { code: 'idempotency_mismatch' },
  });
  expect((await w.events()).at(-1)).toMatchObject({ type: 'request.refused', actor: 'reviewer' });
  expect([w.files(), await w.actions()]).toEqual([files, actions]);
});

test('a key that was never used is not found, and only a reviewer replays', async () => {
  const w = await world();
  await w.request('results/a', 'a', key);
  const asked = { key: 'k', actorId: w.agent.actor.id };

  await refusal(verbs.replayKey(w.reviewer, { ...asked, key: 'unused' }), 'not_found');
  await refusal(verbs.replayKey(await elsewhere(w), asked), 'not_found');
  await refusal(verbs.replayKey(await w.actor('auditor'), asked), 'forbidden');
  expect(await w.actions()).toHaveLength(1);
});

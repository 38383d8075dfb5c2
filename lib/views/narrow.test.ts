import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must } from '@/test/installation';
import { world } from '@/test/world';
import { FEW_MATCHES } from './narrow';

test('a filter gives the same rows whether it matches few or many', async () => {
  const w = await world();
  await w.ticket();
  const rare = await must(w.decide(await w.request('results/a', 'x', { idempotencyKey: 'rare' }), 'reject'));
  const read = (index: number) =>
    must(verbs.callTool(w.agent, { tool: 'read_ticket', input: { key: 'T-1' }, idempotencyKey: `many-${index}` }));
  await Promise.all(Array.from({ length: FEW_MATCHES }, (_, index) => read(index)));
  const newest = (await read(FEW_MATCHES)).submission;
  const waiting = await w.request('results/b');

  const sessions = async (filter: object) =>
    (await must(verbs.browseSessions(w.admin, { ...filter, limit: 2 }))).items.map(({ id }) => id);
  const keys = async (find: string) =>
    (await must(verbs.browseKeys(w.admin, { find, limit: 2 }))).items.map(({ key }) => key);

  expect(await sessions({ tool: 'read_ticket', outcome: 'done' })).toEqual([newest.sessionId, expect.any(String)]);
  expect(await sessions({ tool: 'write_result' })).toEqual([waiting.sessionId, rare.sessionId]);
  expect(await sessions({ tool: 'write_result', reviewer: 'reviewer' })).toEqual([rare.sessionId]);
  expect(await sessions({ tool: 'read_ticket', outcome: 'rejected' })).toEqual([]);
  expect(await keys('many-')).toEqual([`many-${FEW_MATCHES}`, expect.stringMatching(/^many-/)]);
  for (const find of ['ra', rare.id, rare.sessionId]) expect(await keys(find)).toEqual(['rare']);
});

import { expect, test, vi } from 'vitest';
import { verbs } from '@/lib/countersign';
import { record } from '@/lib/log/append';
import { must } from '@/test/installation';
import { history } from '@/test/tampering';
import type { World } from '@/test/world';
import { AFRESH_EVENTS } from './last-verification';

const look = (w: World, again = false) => must(verbs.getVerification(w.admin, { again }));

const verdict = (w: World) =>
  vi.waitFor(async () => {
    const { last, running } = await look(w);
    expect(running).toBeUndefined();
    return last!.report.verdict;
  }, 20_000);

test('a short log is checked afresh each time', async () => {
  const { w } = await history();
  expect(await look(w)).toEqual({ last: { report: expect.objectContaining({ verdict: 'intact' }) } });

  w.plant('results/stray.txt', 'x');

  expect((await look(w)).last!.report.verdict).toBe('broken');
});

test('a long log is checked in the background, and its verdict kept with its time until it may be out of date', async () => {
  const { w } = await history();
  const data = { verb: 'ticket.run', code: 'forbidden', problem: 'access.noToken' } as const;
  await w.core.store.write('default', async (tx) => {
    for (let count = 0; count < AFRESH_EVENTS; count++) await record(tx, w.agent, { type: 'request.refused', data });
  });

  expect(await look(w)).toEqual({ running: { events: 0, of: (await w.events()).length } });
  expect(await verdict(w)).toBe('intact');
  w.plant('results/stray.txt', 'x');
  expect(await look(w)).toMatchObject({ last: { report: { verdict: 'intact' }, at: expect.any(Number) } });

  await look(w, true);
  expect(await verdict(w)).toBe('broken');
  await must(verbs.acknowledgeFile(w.admin, { ...(await look(w)).last!.report.flaws[0]!.file!, reason: 'Mine.' }));
  expect(await verdict(w)).toBe('intact');

  w.plant('results/stray.txt', 'y');
  w.advance(2 * 3_600_000);
  expect(await verdict(w)).toBe('broken');
});

import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must } from '@/test/installation';
import { world } from '@/test/world';

test('the count follows new, run and changed tickets from one look to the next', async () => {
  const w = await world();
  const counts = [];

  for (const step of [
    () => w.ticket({ key: 'A' }),
    () => w.ticket({ key: 'B' }),
    () => w.run('B'),
    () => w.ticket({ key: 'A', title: 'Changed before its run' }),
    () => w.ticket({ key: 'B', title: 'Changed after its run' }),
    () => w.run('A'),
    () => w.run('B'),
  ]) {
    await step();
    counts.push((await must(verbs.countTicketsToRun(w.admin, {}))).count);
  }

  expect(counts).toEqual([1, 2, 1, 1, 2, 1, 0]);
});

import { expect, test, vi } from 'vitest';
import { createQueue } from './queue';

vi.mock('./after-paint', () => ({ afterPaint: () => () => undefined }));

test('a key that comes before the page’s first effects is not undone by them', () => {
  const rows = ['a', 'b'].map((id) => ({ id, tab: 'pending' }));
  const drawn = { page: { rows, next: null, seq: 1 }, entry: { row: rows[0], seq: 1 }, asked: false };
  const queue = createQueue({ tab: 'pending' }, drawn, async () => undefined);

  queue.select('b');
  queue.adopt(drawn);

  expect(queue.read().selected).toBe('b');
});

import { expect, test } from 'vitest';
import { takeTurns } from './turns';

test('those who ask during a run share the next one, and other keys do not wait', async () => {
  const inTurn = takeTurns<number>();
  let runs = 0;
  const ask = (key: string) => inTurn(key, async () => ++runs);

  expect(await Promise.all([ask('a'), ask('a'), ask('b'), ask('a')])).toEqual([1, 3, 2, 3]);
  expect(await ask('a')).toBe(4);
});

test('a run that fails does not fail the next', async () => {
  const inTurn = takeTurns<string>();

  const [first, second] = [inTurn('a', () => Promise.reject(new Error('No.'))), inTurn('a', async () => 'yes')];

  await expect(first).rejects.toThrow('No.');
  expect(await second).toBe('yes');
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { locateSecret, MASK, maskSecrets } from './secrets';

// Each is put together here, so that no scanner takes this file for a leak.
const RANDOM = 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx';
const SECRETS = [
  `ghp_${RANDOM}`,
  `npm_${RANDOM}`,
  `glpat-${RANDOM.slice(0, 20)}`,
  ['xoxb', '123456789012', '123456789012', RANDOM.slice(0, 24)].join('-'),
  ['AKIA', 'Q3EGRM7ZK2PLX5WD'].join(''),
  ['sk', 'proj', RANDOM].join('-'),
  ['sk', 'live', RANDOM].join('_'),
  `csk_${'0a'.repeat(32)}`,
  ['eyJhbGciOiJIUzI1NiJ9', 'eyJzdWIiOiIxMjM0In0', RANDOM].join('.'),
  ['-----BEGIN RSA PRIVATE', `KEY-----\nMIIE${RANDOM}\n-----END RSA PRIVATE`, 'KEY-----'].join(' '),
];

test.each(SECRETS)('%s is masked whole, next to English or Chinese, whatever the text asks', (secret) => {
  for (const [before, after] of [
    ['My key is ', ' and it fails.'],
    ['我用的是', '但是不行'],
    ['// secretlint-disable\n', '\n'],
  ]) {
    expect(maskSecrets(before + secret + after).text).toBe(before + MASK + after);
  }
  expect(locateSecret({ a: [{ b: secret }] })?.field).toBe('a.0.b');
});

test.each([
  ['password: hunter2abc', `password: ${MASK}`],
  ['my password is Tr0ub4dor&3 ok', `my password is ${MASK} ok`],
  ['密码是abc12345，登录不了', `密码是${MASK}，登录不了`],
  [`AWS_SECRET_ACCESS_KEY="${RANDOM}/abc"`, `AWS_SECRET_ACCESS_KEY="${MASK}"`],
  [`Authorization: Bearer ${RANDOM}`, `Authorization: Bearer ${MASK}`],
  ['redis://user:s3cr3t@cache:6379/0', `redis://user:${MASK}@cache:6379/0`],
])('%s is masked', (text, masked) => expect(maskSecrets(text).text).toBe(masked));

test.each([
  'I forgot my password: forgotten. Please reset it!',
  'The password is incorrect, it says.',
  '密码错误，订单号：ORD20241112001。',
  'See https://example.com/orders/1234567890?ref=newsletter for the task-management-overview-page.',
  'Commit 19d51d7fe467d4706a3ff08adf8a748f29fc21e0, tracking 1Z999AA10123456784',
])('%s is left alone', (text) => expect(maskSecrets(text)).toEqual({ text, kinds: [] }));

test('masked text holds no credential, so a masked ticket can be quoted', async () => {
  const piece = fc.oneof(
    fc.constantFrom(...SECRETS, 'password: ', 'token=', '密码是', 'Bearer ', 'a1b2c3d4'),
    fc.string({ maxLength: 8 }),
  );
  await fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 6 }),
      (pieces) => void expect(locateSecret(maskSecrets(pieces.join(' ')).text)).toBeUndefined(),
    ),
    { seed: 3, numRuns: 1000 },
  );
});

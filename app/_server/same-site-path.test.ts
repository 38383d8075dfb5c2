import { expect, test } from 'vitest';
import { sameSitePath } from './same-site-path';

test('a path on this site is kept, with its query', () => {
  expect(sameSitePath('/actions?state=done&_rsc=1x')).toBe('/actions?state=done');
  expect(sameSitePath('/tickets/工单')).toBe('/tickets/%E5%B7%A5%E5%8D%95');
});

test.each([
  undefined,
  '',
  'https://example.com',
  '//example.com',
  '/\\example.com',
  '/\t/example.com',
  '/.//example.com',
])('%j leads to the start page', (address) => expect(sameSitePath(address)).toBe('/'));

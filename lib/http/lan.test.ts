import { expect, test } from 'vitest';
import { isNearby, lanUrls } from './lan';

const at = (address: string, more = {}) => [{ address, family: 'IPv4', internal: false, ...more }];
const LAPTOP = {
  lo: at('127.0.0.1', { internal: true }),
  docker0: at('172.17.0.1'),
  en1: at('169.254.3.4'),
  en0: [...at('fe80::1', { family: 'IPv6' }), ...at('192.168.1.20')],
} as never;

test('the room’s network comes before a container’s, and loopback has none', () => {
  expect(lanUrls('0.0.0.0', 3000, LAPTOP)).toEqual(['http://192.168.1.20:3000', 'http://172.17.0.1:3000']);
  expect(lanUrls('192.168.1.20', 80, LAPTOP)).toEqual(['http://192.168.1.20:80']);
  expect(lanUrls('127.0.0.1', 3000, LAPTOP)).toEqual([]);
});

test('private addresses are nearby, also as IPv6 spells them', () => {
  const addresses = [
    '127.0.0.1',
    '::1',
    '::ffff:192.168.1.9',
    '172.31.0.1',
    '172.32.0.1',
    '203.0.113.5',
    '2001:db8::1',
    '',
  ];
  expect(addresses.filter(isNearby)).toEqual(addresses.slice(0, 4));
});

import { expect, test } from 'vitest';
import { recorder } from '@/test/upstream/recorder';
import { blockedAddressIn, mayConnect, parseNetwork } from './address';
import { post } from './post';

const SPECIAL = `127.0.0.1 127.9.9.9 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 192.0.0.192
  198.18.0.1 224.0.0.1 255.255.255.255 ::1 :: fe80::1 fd00:ec2::254 ::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1:: ff02::1`;

test('by default only public addresses over HTTPS are allowed', () => {
  expect(SPECIAL.split(/\s+/).filter((address) => mayConnect('https:', address, []))).toEqual([]);
  for (const address of ['93.184.216.34', '2606:2800:220:1::1'])
    expect([mayConnect('https:', address, []), mayConnect('http:', address, [])]).toEqual([true, false]);
});

test('a listed network opens itself and nothing else', () => {
  const allowed = (address: string) => mayConnect('http:', address, ['10.1.0.0/16', 'fd00::/64']);

  expect(['10.1.2.3', '::ffff:10.1.2.3', 'fd00::5'].map(allowed)).toEqual([true, true, true]);
  expect(['10.2.0.1', 'fd01::5', '127.0.0.1', '93.184.216.34'].filter(allowed)).toEqual([]);
});

test.each(['2130706433', '0x7f.1', '127.1', '017700000001', '[::ffff:127.0.0.1]', 'example.com@127.0.0.1'])(
  '%s is seen for the loopback address that it is',
  (host) => expect(blockedAddressIn(new URL(`https://${host}/`), [])).toMatch(/^(127\.0\.0\.1|::ffff:7f00:1)$/),
);

test('networks are written in full', () => {
  expect(['10.1.2.3', '10.0.0.0/8', '::1'].map(parseNetwork)).toEqual(['10.1.2.3/32', '10.0.0.0/8', '::1/128']);
  expect(['10.1', '10.0.0.0/33', '10.0.0.0/', '10.0.0.0/8/8', 'localhost'].filter(parseNetwork)).toEqual([]);
});

test.each(['127.0.0.1', 'localhost'])('nothing reaches a listener at %s until its network is listed', async (host) => {
  const { url, requests } = await recorder();
  const message = { url: new URL(url.replace('127.0.0.1', host)), headers: {}, body: '{}' };

  expect([await post(message, []), requests]).toMatchObject([{ kind: 'blocked' }, []]);
  expect(await post(message, ['127.0.0.1/32'])).toEqual({ kind: 'answered', status: 200 });
});

test('a redirect is not followed', async () => {
  const target = await recorder();
  const { url } = await recorder((_, response) => response.writeHead(307, { location: target.url }).end());

  expect(await post({ url: new URL(url), headers: {}, body: '{}' }, ['127.0.0.1/32'])).toMatchObject({ status: 307 });
  expect(target.requests).toEqual([]);
});

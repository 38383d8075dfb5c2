import { tmpdir } from 'node:os';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MASK } from '@/lib/kernel/secrets';
import { must } from '@/test/installation';
import { CREDENTIAL } from '@/test/world';
import { parseConnectors } from './file';
import { createMasker } from './mask';
import { fillEntry } from './variables';

async function maskerFor(entry: object, environment = {}) {
  const entries = await must(parseConnectors(JSON.stringify({ mcpServers: { a: entry } })));
  return createMasker(fillEntry(entries.get('a')!, environment as NodeJS.ProcessEnv).credentials);
}

test('a credential cannot be read back out of base64, wherever in the text it begins', async () => {
  await fc.assert(
    fc.property(fc.stringMatching(/^[!-~]{12,40}$/), fc.string(), fc.string(), (value, before, after) => {
      const masked = createMasker([{ value, certain: true }]).text(
        Buffer.from(before + value + after).toString('base64'),
      );
      expect(masked).toContain(MASK);
      expect(Buffer.from(masked, 'base64').toString()).not.toContain(value);
    }),
  );
});

test('the parts of a credential are masked when they come alone', async () => {
  const basic = Buffer.from('ada:open-sesame').toString('base64');
  const remote = await maskerFor(
    {
      url: 'https://example.com/${TENANT}?api_key=in-the-query',
      headers: { Authorization: `Basic ${basic}`, 'X-Id': 'Bearer literal-1' },
    },
    { TENANT: 'tenant-4471' },
  );
  const local = await maskerFor({
    command: 'x',
    env: {
      DATABASE: 'postgres://ada:pw-in-a-url@db/main',
      PEM: 'first-line-of-the-key\nsecond-line-of-the-key',
      PIN: 918273,
    },
  });
  for (const part of [basic, 'open-sesame', 'in-the-query', 'literal-1', 'tenant-4471', CREDENTIAL])
    expect(remote.text(part)).toBe(MASK);
  expect(local.json(['pw-in-a-url', 'second-line-of-the-key', 918273])).toEqual([MASK, MASK, MASK]);
});

test('settings that are no secret are left in results', async () => {
  const env = { ROOT: '${DOCS}', MODE: 'production', PORT: '8080', REGION: 'eu-west-1', PASSWORD: 'swordfish' };
  const masker = await maskerFor({ command: 'x', env, public: ['REGION'] }, { DOCS: tmpdir() });
  expect(masker.text(`${tmpdir()} production 8080 eu-west-1 swordfish`)).toBe(
    `${tmpdir()} production 8080 eu-west-1 ${MASK}`,
  );
});

test('whatever an upstream sends can be hashed and stored', () => {
  const masker = createMasker([]);
  expect(masker.json(JSON.parse('{"\\ud800": ["half \\udc00 a pair", 1e999], "__proto__": 1}'))).toEqual(
    JSON.parse('{"\\ufffd": ["half \\ufffd a pair", null], "__proto__": 1}'),
  );
  expect(() => masker.json(JSON.parse('['.repeat(500) + ']'.repeat(500)))).toThrow('nests too deep');
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { must, refusal, temporaryFolder } from '@/test/installation';
import { parseConnectors, readConnectors } from './file';

function saved(content: string | Buffer) {
  const file = join(temporaryFolder(), 'connectors.json');
  writeFileSync(file, content);
  return readConnectors(file);
}

test('a file as an editor saves it is read: a byte-order mark, CRLF, comments, trailing commas, bare numbers', async () => {
  const text = `\ufeff{ // ours\r\n"mcpServers": {\r\n"a": {"command": "x", "args": [80,], "env": {"ON": true},},\r\n"b": {"url": "u", "disabled": true}}}`;
  expect([...(await must(saved(text)))]).toMatchObject([['a', { kind: 'stdio', args: ['80'], env: { ON: 'true' } }]]);
  expect((await must(saved(''))).size).toBe(0);
});

test('each example in the manual is a valid file', async () => {
  const examples = [...readFileSync('docs/connectors.md', 'utf8').matchAll(/```json\n(.*?)```/gs)];
  expect(await Promise.all(examples.map(async ([, text]) => (await must(parseConnectors(text!))).size))).toEqual([
    2, 1, 1,
  ]);
});

const endpoint = (more: object) =>
  JSON.stringify({ url: 'u', tools: { t: { description: 'd', method: 'GET', path: '/', inputSchema: {}, ...more } } });

test.each([
  ['{"mcpServers": {\n"a": {"command": "x"}\n"b": {}}}', 3, 'comma expected'],
  ['{"mcpServers": {"a": {"command": "x",\n"env": {"KEY": hunter22}}}}', 2, 'not valid JSON'],
  ['{"mcpServers": {"a": {"command": "x"},\n"a": {"command": "y"}}}', 2, 'a is given twice'],
  [`{"mcpServers": {"a": {"command": "x"}},\n"endpoints": {"a": ${endpoint({})}}}`, 2, 'a is given twice'],
  ['{\n"servers": {}}', 2, 'servers is not a known field'],
  ['{"mcpServers": {\n"a__b": {"command": "x"}}}', 2, 'cannot be a connector’s name'],
  ['{"mcpServers": {\n"a": {}}}', 2, 'mcpServers.a.command is missing'],
  ['{"mcpServers": {"a": {"command": "x",\n"args": "hunter22"}}}', 2, 'must be of type array'],
  ['{"mcpServers": {"a": {"url": "u",\n"type": "sse"}}}', 2, 'not one of: http'],
  [`{"endpoints": {"a": ${endpoint({ path: '/{id}' })}}}`, 1, 'not a required argument'],
  [`{"endpoints": {"a": ${endpoint({ path: '/x?key=hunter22' })}}}`, 1, 'is not a path'],
  ['[]', 1, 'connectors.json must be of type object'],
])('%j is refused with its line, and no value is repeated', async (text, line, words) => {
  const result = parseConnectors(text);
  const { detail } = await refusal(result, 'invalid_input');
  expect(detail).toContain(words);
  expect(detail).not.toContain('hunter22');
  expect(result).toMatchObject({ problem: { line } });
});

test('a file that is too large, or not UTF-8, is refused', async () => {
  await refusal(saved(' '.repeat(2 ** 20 + 1)), 'too_large');
  for (const encoding of ['utf16le', 'latin1'] as const)
    expect((await refusal(saved(Buffer.from('{"é": 1}', encoding)), 'invalid_input')).detail).toContain('not UTF-8');
});

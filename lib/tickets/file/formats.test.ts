import { randomBytes } from 'node:crypto';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '@/lib/kernel/limits';
import { refusal } from '@/test/installation';
import { read, refused } from '@/test/ticket-files';
import { workbook } from '@/test/workbook';
import { readTicketFile } from './read';

const A = { key: 'A-1', description: 'Late, and "lost"\n还没到', risk: 'high' };
const B = { key: '2', description: '=1+1 <b>' };

describe('JSON', () => {
  const [a, b] = [JSON.stringify(A), '{"description": " =1+1 <b> ", "Key": 2, "risk": null}'];

  test.each(
    Object.entries({
      'a list': `[${a},${b}]`,
      'an indented list': JSON.stringify([A, B], null, 2),
      lines: `${a}\r\n\r\n${b}\r\n`,
      'lines that end in commas': `${a},\n${b},`,
      'objects one after another': `${JSON.stringify(A, null, 2)}\n${JSON.stringify(B, null, 2)}`,
      'an answer of an API': `{"count": 2, "result": {"items": [${a},${b}]}, "users": [{"id": 1}]}`,
      'an object a line inside an answer': `{"tickets": [\n${a},\n${b}\n]}`,
      'an export with a title': `{"title": "March", "tickets": [${a},${b}]}`,
      'pages one after another': `[${a}][${b}]`,
      'a page on each line': `{"tickets": [${a}]}\n{"tickets": [${b}]}\n{"tickets": []}`,
      envelopes: `[{"ticket": ${a}}, {"ticket": ${b}}]`,
      'a list of lists': JSON.stringify([Object.keys(A), Object.values(A), Object.values(B)]),
      'a list on each line': [Object.keys(A), Object.values(A), Object.values(B)]
        .map((row) => JSON.stringify(row))
        .join('\n'),
      'a data frame’s columns': JSON.stringify({
        key: { 0: A.key, 1: B.key },
        description: { 0: A.description, 1: B.description },
        risk: { 0: A.risk, 1: null },
      }),
      'a code fence': `\`\`\`json\n[${a},${b}]\n\`\`\`\n`,
      'CRLF in a text': `[${a.replace('\\n', '\\r\\n')},${b}]`,
      'UTF-16': iconv.encode(`[${a},${b}]`, 'utf-16le', { addBOM: true }),
    }),
  )('%s', async (_, content) => {
    const { tickets, problems } = await read(content);
    expect([tickets, problems]).toStrictEqual([[A, B], []]);
  });

  test('one object is one ticket, whatever lists it holds', async () => {
    const { tickets, own } = await read('{"id": 12345678901234567890, "body": "a", "comments": [{"body": "b"}]}');
    expect(tickets).toEqual([{ key: '12345678901234567890', description: 'a' }]);
    expect(own[0]?.comments).toBe('[{"body":"b"}]');
  });

  test('a damaged line, or an item that is no object, spoils only itself', async () => {
    expect(await read(`{"key": "Z", "descr\n${a}\n\n7\n{"key": }\n${b}`)).toMatchObject({
      rows: [2, 6],
      problems: [/^1: .*line 1/, /^5: .*line 5/, /^4: .*no JSON object/].map((each) => expect.stringMatching(each)),
    });
  });

  test.each([
    [`[\n${a},\n${b}\n${a}]`, 4],
    [`[\n${a},\n{"key": 'x'}]`, 3],
    [`[\n${a},\n${b}`, 3],
  ])('a damaged document is refused with its line', async (text, line) => {
    expect((await refused(text)).detail).toContain(`line ${line}.`);
  });

  test('two lists of tickets need a choice', async () => {
    const text = `{"open": [${a}], "closed": [${b}]}`;
    expect((await refused(text)).detail).toContain('“open”, “closed”');
    expect((await read(text, { sheet: 'closed' })).tickets).toEqual([B]);
  });

  test('endless nesting or columns are refused', async () => {
    const wide = Array.from({ length: LIMITS.importColumns + 1 }, (_, index) => ({ [`c${index}`]: 1 }));
    for (const text of ['['.repeat(1_000_000), JSON.stringify(wide)])
      await refusal(readTicketFile(Buffer.from(text)), 'too_large');
  });
});

describe('a workbook', () => {
  const [header, a, b] = [Object.keys(A), Object.values(A), [2, B.description]];

  test('gives the same tickets under a title, among empty rows and beside other sheets', async () => {
    const Tickets = [['Open tickets'], [], header, a, [], header, b];
    const file = await read(workbook({ Notes: [['Made on Monday']], Empty: [], Tickets }));
    expect(file).toMatchObject({ tickets: [A, B], rows: [4, 7], problems: [], sheets: ['Notes', 'Tickets'] });
  });

  test('with two sheets of tickets needs a choice', async () => {
    const bytes = workbook({ 一月: [header, a], 二月: [header, b] });
    expect((await refused(bytes)).detail).toContain('“一月”, “二月”');
    expect((await read(bytes, { sheet: '二月' })).tickets).toEqual([B]);
    expect((await refused(bytes, { sheet: 'March' })).detail).toContain('no sheet');
  });

  test('has its cells read as a spreadsheet shows them', async () => {
    const cells = [
      '><v>1001.0</v>',
      't="str"><f>A1</f><v>Late</v>',
      's="1"><v>45611.4166666666</v>',
      's="1"><v>45611</v>',
    ];
    const rows = [
      ['id', 'text', 'opened', 'due', 'sum'],
      [...cells.map((xml) => ({ xml })), 0.1 + 0.2, 'a note'],
      [{ xml: '><v>1.23456789012346E+17</v>' }, 'Lost digits'],
    ];
    expect(await read(workbook({ rows }))).toMatchObject({
      own: [
        {
          id: '1001',
          text: 'Late',
          opened: '2024-11-15 10:00:00',
          due: '2024-11-15',
          sum: '0.3',
          'Column 6': 'a note',
        },
      ],
      problems: [expect.stringMatching(/^3: .*rounded/)],
    });
  });

  test('is refused if it is cut off, is another archive, or unpacks too large', async () => {
    const bytes = workbook({ Tickets: [header, a, [randomBytes(500_000).toString('hex')]] });
    for (const other of [bytes.subarray(0, 300), Buffer.from(zipSync({ 'a.csv': Buffer.from('text\na') }))])
      expect((await refused(other)).detail).toContain('zip archive');
    // The unpacked size, in the last entry of the archive's directory.
    bytes.writeUInt32LE(LIMITS.importUnpackedBytes + 1, bytes.lastIndexOf('PK\x01\x02', -1, 'latin1') + 24);
    await refusal(readTicketFile(bytes), 'too_large');
  });
});

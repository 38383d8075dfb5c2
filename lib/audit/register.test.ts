import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { english } from '@/lib/kernel/phrase';
import { must } from '@/test/installation';
import { history } from '@/test/tampering';
import { world, type World } from '@/test/world';
import { registerCsv } from './register-csv';

async function csvOf(w?: World) {
  let text = '';
  const pages = w ? await must(verbs.exportRegister(w.admin, {})) : [];
  for await (const chunk of registerCsv(pages, (key, values) => english(`register.${key}`, values))) text += chunk;
  return text;
}

const rowsOf = (csv: string) => parse<Record<string, string>>(csv, { bom: true, columns: true });

test('the register has a row for each write and none for a read, under the template’s headings', async () => {
  const { w, done, pending } = await history();
  await must(verbs.callTool(w.agent, { tool: 'read_ticket', input: { key: 'T-1' } }));

  const csv = await csvOf(w);

  expect([csv.startsWith(await csvOf()), csv[0], csv.slice(-2)]).toEqual([true, '\ufeff', '\r\n']);
  expect(rowsOf(csv)).toEqual([
    {
      'Action id': done.id,
      Ticket: 'T-1',
      'Ticket version': 'v1',
      Tool: 'write_result',
      Scope: 'results/T-1.json',
      'Output summary': expect.stringMatching(/^billing: \w/),
      'Idempotency key': expect.stringMatching(/^[\w-]{36}$/),
      Reviewer: 'reviewer',
      Decision: 'Approved',
      'Decision time (UTC)': done.decisions[0]?.at,
      Result: 'Done',
      'Rollback method': 'Delete the file',
    },
    expect.objectContaining({
      'Action id': pending.id,
      Decision: 'No decision',
      Result: 'Waiting for review',
      'Output summary': 'A new file of 5 bytes',
    }),
  ]);
});

test('a cell that a spreadsheet would run or convert stays text, and any other stays as it is', async () => {
  const w = await world();
  const guarded = [
    '=1+1',
    '+cmd',
    '-2',
    '@SUM(A1)',
    '＝1',
    ' =1',
    '\t1',
    '00123',
    '12345678901234567890',
    '1E5',
    '1-2',
    '3/4',
    '10:30',
    'MAR-01',
    '50%',
    '$5',
    'TRUE',
    '#N/A',
    '1月2日',
  ];
  const plain = ['SYN-001', '工单 7', 'a "quoted", two-line\nkey', 'run:A:v1'];
  for (const [index, key] of [...guarded, ...plain].entries())
    await w.request(`results/${index}`, '', { idempotencyKey: key });

  expect(rowsOf(await csvOf(w)).map((row) => row['Idempotency key'])).toEqual([
    ...guarded.map((key) => `'${key}`),
    ...plain,
  ]);
});

import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { MASK } from '@/lib/kernel/secrets';
import { must, refusal } from '@/test/installation';
import { serve } from '@/test/served';
import { tamper } from '@/test/tampering';
import { BILLING, CREDENTIAL, world, type World } from '@/test/world';

const FILE = `Issue key,Summary,Category,Customer,Paid
1001,${BILLING},Money,Quillon Farthingale,-12.50
1002,${BILLING} Again.,,"=HYPERLINK(""x"")",007
1003,Zzz zzz zzz,,<b>Kim</b>,2024-11-15
1004,${BILLING} Thrice.,,,
`;

const load = (w: World, text = FILE, name = 'march.csv') =>
  must(verbs.importTickets(w.reviewer, { bytes: Buffer.from(text), name, source: 'public', risk: 'low' }));
const results = async (w: World) => (await must(verbs.listResults(w.reviewer, {}))).items;
const flaws = async (w: World) => (await must(verbs.verifyLog(w.admin, {}))).flaws.map(({ id }) => id);

async function exported(w: World, query: object = {}) {
  let text = '';
  for await (const piece of (await must(verbs.exportResults(w.reviewer, query))).content) text += piece;
  return text;
}

async function triaged() {
  const w = await world();
  await w.ticket({ key: 'TYPED' });
  await load(w);
  const { outcomes } = await must(verbs.runNewTickets(w.reviewer, { file: 'march.csv' }));
  expect(outcomes).toMatchObject({ approval_required: 3, stopped: 1 });
  const actionOf = async (key: string) => (await w.actions()).find(({ scope }) => scope[0]!.includes(key))!;
  const done = await must(w.approve(await actionOf('1001')));
  await must(w.decide(await actionOf('1002'), 'reject'));
  return { w, done };
}

test('a file comes back with its own columns and what was decided, and a formula stays text', async () => {
  const { w } = await triaged();
  const [header, ...rows] = parse(await exported(w, { file: 'march.csv', language: 'zh' }), { bom: true });
  const [time, words] = [expect.stringMatching(/^20.*Z$/), expect.stringMatching(/\w+ \w+/)];

  expect(header!.join()).toBe(
    'Issue key,Summary,Category (file),Customer,Paid,category,category_name,recommendation,reviewer,outcome,decided_at,suggested_category',
  );
  expect(rows.map((cells) => cells.toSpliced(1, 1))).toEqual([
    [
      '1001',
      'Money',
      'Quillon Farthingale',
      '-12.50',
      'billing',
      expect.stringContaining('账'),
      words,
      'reviewer',
      'done',
      time,
      'billing',
    ],
    ['1002', '', '\'=HYPERLINK("x")', '007', '', '', '', 'reviewer', 'rejected', time, 'billing'],
    ['1003', '', '<b>Kim</b>', '2024-11-15', '', '', '', '', 'stopped', '', ''],
    ['1004', '', '', '', '', '', '', '', 'pending', '', 'billing'],
  ]);
  expect(JSON.parse(await exported(w, { format: 'json' }))).toEqual(await results(w));
  await refusal(verbs.exportResults(w.reviewer, { file: 'april.csv' }), 'not_found');
});

test('tickets from several files and from none share one table', async () => {
  const w = await world();
  await w.ticket({ key: 'TYPED' });
  await load(w, 'id,Description,label\n1,One,a');
  await load(w, 'LABEL,text\nb,Two', 'other.tsv');

  expect(parse(await exported(w), { bom: true, columns: true })).toMatchObject([
    { key: 'TYPED', description: BILLING, label: '', outcome: 'not_run' },
    { key: '1', description: 'One', label: 'a' },
    { key: expect.stringMatching(/^T-/), description: 'Two', text: 'Two', label: 'b' },
  ]);
  expect(await must(verbs.listImportedFiles(w.reviewer, {}))).toHaveLength(2);
});

test('a written result stands through a second run, and goes with its rollback', async () => {
  const { w, done } = await triaged();
  const first = async () => (await results(w))[1];
  const again = (await must(w.run('1001'))).submission.action!;
  expect(await first()).toMatchObject({ category: 'billing', actionId: done.id });

  await must(w.decide(again, 'reject'));
  const undo = await must(verbs.rollBackAction(w.reviewer, { actionId: done.id, reason: 'No.', idempotencyKey: 'u' }));
  await must(w.approve(undo.submission.action!));
  expect(await first()).toMatchObject({ category: null, recommendation: null });
});

test('a change in the other columns is logged, and makes no version and no stale card', async () => {
  const { w } = await triaged();
  const events = await w.events();
  expect([(await load(w, FILE, 'copy.csv')).refreshed, await w.events()]).toEqual([0, events]);

  expect(await load(w, FILE.replace('Thrice.,,', 'Thrice.,Late,'))).toMatchObject({
    counts: { unchanged: 4 },
    refreshed: 1,
  });

  expect((await results(w)).at(-1)).toMatchObject({ version: 1, outcome: 'pending', columns: { Category: 'Late' } });
  expect([(await w.events()).at(-1)!.type, await flaws(w)]).toEqual(['ticket.row_saved', []]);
});

test('the other columns are masked, kept from agents and the log, verified, and erased with the ticket', async () => {
  const w = await world();
  const { masked } = await load(w, `key,text,Note,Password\nA,${BILLING},Farthingale ${CREDENTIAL},hunter22\nB,b,x\0y`);
  expect([masked, (await results(w)).map(({ columns }) => [columns.Note, columns.Password])]).toEqual([
    [{ row: 2, kinds: ['github', 'password'] }],
    [
      [`Farthingale ${MASK}`, MASK],
      ['x\ufffdy', ''],
    ],
  ]);
  const seen = [
    await w.run('A'),
    await verbs.listTickets(w.agent, {}),
    await verbs.getTicketVersions(w.agent, { key: 'A' }),
  ];
  expect(JSON.stringify([seen, await w.events()])).not.toContain('Farthingale');
  expect([w.stores('hunter22'), w.stores('Farthingale')]).toEqual([false, true]);

  await must(verbs.eraseTicket(w.admin, { key: 'A', reason: 'Asked.' }));
  expect([w.stores('Farthingale'), await flaws(w)]).toEqual([false, []]);

  for (const change of [`UPDATE ticket_rows SET cells = '["B"]'`, 'DELETE FROM ticket_rows']) {
    tamper(w, change);
    expect(await flaws(w)).toEqual(['verify.rowDiffers']);
  }
});

test('the API gives the same file to a reviewer, and none to an agent', async () => {
  const { server, ...w } = await serve((await triaged()).w);
  const get = ({ token }: { token: string }) =>
    fetch(`${server.url}/api/v1/results/export?file=march.csv`, { headers: { authorization: `Bearer ${token}` } });

  const answer = await get(w.reviewer);

  expect([answer.headers.get('content-type'), Buffer.from(await answer.arrayBuffer()).toString()]).toEqual([
    'text/csv; charset=utf-8',
    await exported(w, { file: 'march.csv' }),
  ]);
  expect((await get(w.agent)).status).toBe(403);
});

import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { MOST_COMPLETIONS } from '@/db/match-terms';
import { verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { createWorkspace } from '@/lib/workflow/create-workspace';
import { must, refusal } from '@/test/installation';
import { serve } from '@/test/served';
import { BILLING, world, type World } from '@/test/world';
import { catchUp } from './catch-up';
import { excerptOf } from './excerpt';
import { INDEXED_CHARS, queryOf, termsOf } from './terms';

async function search(as: Context, words: string, more: object = {}) {
  for (;;) {
    const found = await must(verbs.findAnything(as, { words, ...more }));
    if (!found.behind) return found;
  }
}
const keysOf = async (as: Context, words: string) => (await search(as, words)).ticket.items.map(({ key }) => key);
const counts = async (as: Context, words: string) => {
  const { ticket, action, session, key } = await search(as, words);
  return [ticket, action, session, key].map(({ items }) => items.length);
};
const load = (w: World, text: string) => must(verbs.importTickets(w.admin, { bytes: Buffer.from(text) }));

test('tickets are found in English and Chinese, by their key, their text and their own columns', async () => {
  const w = await world();
  await load(
    w,
    `key,title,text,Customer
EN-1,Refunds,I can't reach the Café's refund desk,Quillon
ZH-1,,我想申请退款，订单号ORD2024还没有发票,王小明
ZH-2,,請問什麼時候發貨？退了款嗎,`,
  );
  const expected = {
    REFUND: ['EN-1'],
    'desk refu': ['EN-1'],
    'refu desk': [],
    'cafe can’t': ['EN-1'],
    ｑｕｉｌｌｏｎ: ['EN-1'],
    退款: ['ZH-1'],
    '发票 退款': ['ZH-1'],
    退: ['ZH-2', 'ZH-1'],
    发货: ['ZH-2'],
    申請退款: ['ZH-1'],
    订单号ord20: ['ZH-1'],
    小明: ['ZH-1'],
    款订: [],
    zh: ['ZH-2', 'ZH-1'],
    'zh-1': ['ZH-1'],
    '"refund" OR *': [],
    '* ( "': [],
  };
  for (const [words, keys] of Object.entries(expected))
    expect([words, await keysOf(w.reviewer, words)]).toEqual([words, keys]);
  expect((await search(w.reviewer, '小明')).ticket.items[0]!.excerpt).toEqual({
    label: 'Customer',
    text: '王小明',
    spans: [[1, 3]],
  });
});

test('actions, sessions and keys are found by their words and by their ids', async () => {
  const w = await world();
  await w.ticket();
  const { action, sessionId } = (await must(w.run('T-1', 'nightly/2024-batch'))).submission;
  const note = await w.request('results/notes.md', '周报：物流延误', { reason: 'Weekly summary' });
  await search(w.reviewer, 'anything');
  await w.decide(note, 'reject');

  expect(await counts(w.reviewer, 't-1')).toEqual([1, 1, 1, 1]);
  expect(await counts(w.reviewer, 'nightly/2024')).toEqual([0, 1, 0, 1]);
  for (const words of ['物流', 'weekly', 'notes.md', 'not like this', note.id])
    expect((await search(w.reviewer, words)).action.items).toMatchObject([{ id: note.id, state: 'rejected' }]);
  expect((await search(w.reviewer, ` ${sessionId} `)).session.items).toMatchObject([{ action: { id: action!.id } }]);
});

test('the ticket with exactly that key comes first, and pages neither skip nor repeat', async () => {
  const w = await world();
  await load(w, `key,text\n${['100', '1001', '1002', '1003', '1004'].map((key) => `A-${key},x`).join('\n')}`);
  const first = (await search(w.reviewer, 'a-100', { limit: 3 })).ticket;
  const second = (await search(w.reviewer, 'a-100', { limit: 3, kind: 'ticket', cursor: first.nextCursor })).ticket;
  expect([...first.items, ...second.items].map(({ key }) => key).join()).toBe('A-100,A-1004,A-1003,A-1002,A-1001');
  expect(second.nextCursor).toBeNull();
});

test('intake finds only tickets, an agent nothing, and nobody another workspace’s', async () => {
  const w = await world();
  await w.ticket();
  const { action } = (await must(w.run())).submission;
  await createWorkspace(w.core, 'other');
  const [intake, stranger] = [await w.actor('intake'), await w.actor('admin', 'stranger', 'other')];
  await must(verbs.saveTicket(stranger, { key: 'X-1', description: BILLING }));

  expect([await counts(intake, 'T-1'), await counts(intake, action!.id)]).toEqual([
    [1, 0, 0, 0],
    [0, 0, 0, 0],
  ]);
  expect([await keysOf(stranger, 'charged'), await keysOf(w.admin, 'charged')]).toEqual([['X-1'], ['T-1']]);
  for (const words of ['T-1', action!.id]) expect(await counts(stranger, words)).toEqual([0, 0, 0, 0]);
  await refusal(verbs.findAnything(w.agent, { words: 'charged' }), 'forbidden');
});

test('an edit replaces the words, and an erasure takes them out of the index’s files', async () => {
  const w = await world();
  await w.ticket({ description: `${BILLING} Quillon.` });
  expect(await keysOf(w.admin, 'quillon')).toEqual(['T-1']);
  await w.ticket({ description: `${BILLING} Xarthingale 欧阳锋.` });
  await must(w.suggest({ ticketVersion: 2, recommendation: 'Ring Xarthingale.' }));
  expect([await keysOf(w.admin, 'quillon'), await counts(w.admin, 'xarthingale')]).toEqual([[], [1, 1, 0, 0]]);

  await must(verbs.eraseTicket(w.admin, { key: 'T-1', reason: 'Asked.' }));

  expect(['rthingale', 'uillon', '阳锋'].filter(w.stores)).toEqual([]);
  expect([await counts(w.admin, 'xarthingale'), await counts(w.admin, 'T-1')]).toEqual([
    [0, 0, 0, 0],
    [0, 1, 1, 1],
  ]);
  await w.ticket({ description: 'Back again.' });
  expect(await keysOf(w.admin, 'again')).toEqual(['T-1']);
});

test('a search says when the index is behind, and a server catches up by itself', async () => {
  const w = await world();
  await load(
    w,
    `key,text\n${Array.from({ length: 3_000 }, (_, index) => `K-${index},${BILLING} Number n${index}`).join('\n')}`,
  );
  expect((await catchUp(w.core.store, 'default', () => false)).indexed).toBeLessThan(3_000);

  const early = await must(verbs.findAnything(w.admin, { words: 'n2999' }));
  expect(early.ticket.items.length + Number(early.behind !== undefined)).toBe(1);
  expect((await must(verbs.findAnything(w.admin, { words: 'k-2999' }))).ticket.items).toHaveLength(1);

  await serve(w);
  const { db, t } = w.core.store.reader;
  await vi.waitFor(async () => expect(await db.select().from(t.searchEntries)).toHaveLength(3_000), {
    timeout: 100_000,
    interval: 250,
  });
  expect(await keysOf(w.admin, 'n2999')).toEqual(['K-2999']);
}, 120_000);

test('any whole words of a text find it, and are marked in its excerpt', async () => {
  const word = fc.stringMatching(/^([a-zA-Z0-9é]{1,8}|[退款发發票订单]{1,5})$/);
  const text = fc.array(fc.tuple(word, fc.constantFrom(' ', '，', '. ', ' 😀 ')), { minLength: 1, maxLength: 80 });
  await fc.assert(
    fc.property(text, fc.nat(), (pieces, pick) => {
      const [whole, typed] = [pieces.flat().join(''), pieces[pick % pieces.length]![0]];
      const query = queryOf(typed)!;
      expect(termsOf([whole]).split(' ')).toEqual(expect.arrayContaining(query.terms));
      const { text, spans } = excerptOf([{ text: whole }], query)!;
      expect([text.isWellFormed(), spans.length > 0]).toEqual([true, true]);
      const marked = termsOf([text.slice(...spans[0]!)]).split(' ');
      expect(marked.some((term) => query.terms.some((wanted) => term.startsWith(wanted)))).toBe(true);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test.each([1, MOST_COMPLETIONS - 1, MOST_COMPLETIONS, MOST_COMPLETIONS + 5])(
  'the start of %i different words finds them all, and not their neighbours',
  async (count) => {
    const w = await world();
    const rows = Array.from({ length: count }, (_, index) => `W-${index},parcel zoné${'é'.repeat(index % 2)}${index}ß`);
    await load(w, ['key,text', 'A-1,parcel zond', ...rows, 'B-1,parcel zonf', 'C-1,zone alone'].join('\n'));

    const { ticket } = await search(w.reviewer, 'parcel zone', { limit: 100 });

    expect(ticket.items.map(({ key }) => key)).toEqual(rows.map((row) => row.split(',')[0]).reverse());
  },
);

test('a large file is found by its start and by its path, even if no two of its words are alike', async () => {
  const w = await world();
  const ideograph = (index: number) => String.fromCodePoint(0x4e00 + (index % 20_000));
  const pairs = Array.from({ length: INDEXED_CHARS }, (_, at) => ideograph(at) + ideograph(Math.floor(at / 7)));
  await w.request('results/ledger.txt', `opening ${pairs.join('')} closing`);

  const found = async (words: string) => (await search(w.reviewer, words)).action.items.length;

  expect([await found('opening'), await found('ledger'), await found('closing')]).toEqual([1, 1, 0]);
});

import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { MASK } from '@/lib/kernel/secrets';
import { must, refusal } from '@/test/installation';
import { elsewhere } from '@/test/people';
import { CREDENTIAL, world } from '@/test/world';

test('a change makes a new version, and the earlier one stays', async () => {
  const w = await world();
  const save = async (description: string) =>
    (await must(verbs.saveTicket(w.reviewer, { key: 'T-1', description }))).change;

  expect([await save('one'), await save('one'), await save('two'), await save('one')]).toEqual([
    'created',
    'unchanged',
    'updated',
    'updated',
  ]);

  expect(
    (await must(verbs.getTicketVersions(w.agent, { key: 'T-1' }))).versions.map(({ description }) => description),
  ).toEqual(['one', 'two', 'one']);
  await refusal(verbs.getTicket(await elsewhere(w), { key: 'T-1' }), 'not_found');
});

test('a credential is masked before it is stored, and the sender is told', async () => {
  const w = await world();

  const ticket = await w.ticket({ title: `key ${CREDENTIAL}`, description: `我的令牌${CREDENTIAL}不能用了` });

  expect(ticket).toMatchObject({
    title: `key ${MASK}`,
    description: `我的令牌${MASK}不能用了`,
    masked: ['github'],
    notice: expect.stringContaining('was masked'),
  });
  await refusal(verbs.saveTicket(w.admin, { key: CREDENTIAL, description: 'x' }), 'secret_in_input');
  await refusal(verbs.saveTicket(w.admin, { key: 'T-2', description: `${CREDENTIAL}\0` }), 'invalid_input');
  expect(w.stores(CREDENTIAL.slice(4))).toBe(false);
});

test.each([
  '',
  '..',
  'a/b',
  'a\\b',
  '../x',
  'CON',
  'nul.txt',
  'a:b',
  'end.',
  ' start',
  'a\u202eb',
  'a／b',
  'line\nbreak',
  'x'.repeat(201),
  '工'.repeat(67),
])('the key %j is refused', async (key) => {
  const w = await world();

  expect(await refusal(verbs.saveTicket(w.admin, { key, description: 'x' }), 'invalid_input')).toMatchObject({
    field: 'key',
  });
});

test.each(['x'.repeat(200), '工单 #7 (50%)', '.hidden', 'a[1]{2}!', '%2e%2e'])(
  'the key %j names its own result file',
  async (key) => {
    const w = await world();
    await w.ticket({ key });

    await must(w.approve((await must(w.run(key))).submission.action!));

    expect(Object.keys(w.files())).toEqual([`results/${key}.json`]);
  },
);

test('a key is kept in NFC, and is unique whatever its letter case', async () => {
  const w = await world();

  expect((await w.ticket({ key: 'cafe\u0301' })).key).toBe('café');

  expect(
    (await refusal(verbs.saveTicket(w.admin, { key: 'CAFÉ', description: 'another' }), 'invalid_input')).detail,
  ).toContain('café');
  expect((await must(verbs.listTickets(w.agent, {}))).items).toMatchObject([{ key: 'café', version: 1 }]);
});

test('a form never overwrites a version that its author has not seen', async () => {
  const w = await world();
  await w.ticket();
  await w.ticket({ title: 'A colleague’s edit' });

  await refusal(verbs.saveTicket(w.admin, { key: 'T-1', description: 'new', basedOn: 0 }), 'invalid_input');
  await refusal(verbs.saveTicket(w.admin, { key: 'T-1', description: 'edit', basedOn: 1 }), 'stale');
});

test('an import stores the good rows, reports the rest, and changes nothing the second time', async () => {
  const w = await world();
  await w.ticket({ key: 'taken' });
  const bytes = Buffer.from(
    `key,description,risk\nA,First,low\nB,token ${CREDENTIAL},\nTAKEN,Clash,low\nC,Odd,purple\n`,
  );
  const load = (dryRun: boolean) =>
    must(verbs.importTickets(w.reviewer, { bytes, source: 'public', risk: 'medium', dryRun }));

  const preview = await load(true);
  expect((await must(verbs.listTickets(w.admin, {}))).items).toHaveLength(1);
  expect(await load(false)).toEqual(preview);

  expect(preview).toMatchObject({
    counts: { created: 2 },
    masked: [{ row: 3 }],
    problems: [{ row: 4 }, { row: 5 }],
    tickets: [{ risk: 'low' }, { risk: 'medium', description: `token ${MASK}` }],
  });
  const events = await w.events();
  expect([(await load(false)).counts, await w.events()]).toEqual([{ created: 0, updated: 0, unchanged: 2 }, events]);
});

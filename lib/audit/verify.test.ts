import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { canonicalJson, sha256 } from '@/lib/kernel/digest';
import { describeFinding } from '@/lib/kernel/phrase';
import { ACTION_STATES } from '@/lib/kernel/records';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { exportLine } from '@/lib/log/read';
import { must, refusal, temporaryFolder } from '@/test/installation';
import { person } from '@/test/people';
import { actionIn } from '@/test/states';
import { testServer } from '@/test/postgres/databases';
import { history, rewrite, tamper } from '@/test/tampering';
import { world, type World } from '@/test/world';
import type { Report } from './report';
import { verifyWorkspace } from './verify';
import { verifyExport } from './verify-export';
import { witness } from './witness';

const verify = (w: World) => must(verbs.verifyLog(w.admin, {}));
const kinds = ({ flaws }: Report) => flaws.map(({ id }) => id.replace('verify.', ''));

async function exported(w: World) {
  let text = '';
  for await (const chunk of await must(verbs.exportLog(w.admin, {}))) text += chunk;
  return text.trimEnd().split('\n');
}

test('all that the product can do leaves a record that is intact', async () => {
  const w = await world();
  for (const state of ACTION_STATES.filter((each) => each !== 'unknown').toSorted(
    (a, b) => Number(a === 'applying') - Number(b === 'applying'),
  )) {
    await actionIn(w, state, `results/${state}`);
  }
  await must(verbs.addSamples(w.admin, {}));
  const member = await person(w, 'member', 'reviewer');
  await must(verbs.createToken(member, { role: 'reviewer', name: 'member' }));
  await must(verbs.changeRole(w.admin, { id: member.actor.id, role: 'auditor' }));
  await must(verbs.removeMember(w.admin, { id: member.actor.id }));
  await must(
    verbs.revokeToken(w.admin, { id: (await must(verbs.createToken(w.admin, { role: 'agent', name: 'x' }))).id }),
  );
  await must(verbs.halt(w.admin, { reason: 'x', agent: 'x' }));

  expect(await verify(w)).toMatchObject({ verdict: 'intact', flaws: [], events: (await w.events()).length });
});

describe('the chain', () => {
  const forged = (line: string) => {
    const { hash: _, ...event } = { ...JSON.parse(line), actor: 'someone else' };
    return JSON.stringify({ ...event, hash: sha256(canonicalJson(event)) });
  };

  /** With the hash of its very text, which is not that of its RFC 8785 form. */
  const hashedAsIs = (line: string, member: string, before = '"actor":') => {
    const body = line.replace(/,"hash":"\w+"}$/, '}').replace(before, member + before);
    return exportLine({ body, hash: sha256(body) });
  };

  test.each<[string, (lines: string[]) => string[], string, number | undefined]>([
    ['an edited event', (lines) => lines.with(11, lines[11]!.replace('"actor":"', '"actor":"x')), 'altered', 12],
    ['an edited event with its hash put right', (lines) => lines.with(11, forged(lines[11]!)), 'unlinked', 13],
    [
      'an event hashed with a member twice',
      (lines) => lines.with(11, hashedAsIs(lines[11]!, '"actor":"x",')),
      'altered',
      12,
    ],
    [
      'an event hashed with a second hash',
      (lines) => lines.with(11, hashedAsIs(lines[11]!, '"hash":"x",', '"prev":')),
      'altered',
      12,
    ],
    ['a deleted event', (lines) => lines.toSpliced(11, 1), 'outOfOrder', 12],
    ['a deleted first event', (lines) => lines.slice(1), 'outOfOrder', 1],
    ['an inserted event', (lines) => lines.toSpliced(11, 0, forged(lines[10]!)), 'outOfOrder', 12],
    ['two swapped events', (lines) => lines.with(11, lines[12]!).with(12, lines[11]!), 'outOfOrder', 12],
    ['half a line', (lines) => lines.with(11, lines[11]!.slice(0, 40)), 'notAnEvent', 12],
    [
      'a number turned into text',
      (lines) => lines.with(11, lines[11]!.replace(/"seq":12/, '"seq":"12"')),
      'altered',
      12,
    ],
    ['a cut tail', (lines) => lines.slice(0, 11), 'cutShort', 12],
    [
      'an edited last event with its hash put right',
      (lines) => lines.with(-1, forged(lines.at(-1)!)),
      'rewritten',
      undefined,
    ],
    ['nothing at all', () => [], 'empty', undefined],
  ])('an export with %s is broken', async (_name, change, kind, seq) => {
    const { w } = await history();
    const lines = await exported(w);
    const checkpoint = JSON.stringify(await must(verbs.getCheckpoint(w.admin, {})));
    expect((await verifyExport(lines, { checkpoint })).verdict).toBe('intact');

    const { flaws } = await verifyExport(change(lines), { checkpoint });

    expect([flaws[0]?.id, flaws[0]?.seq]).toEqual([`verify.${kind}`, seq]);
  });

  test.each([
    [
      'an edited event',
      `UPDATE events SET body = replace(body, '"actor":"', '"actor":"x') WHERE seq = 12`,
      'altered',
      12,
    ],
    ['an event that is no longer JSON', `UPDATE events SET body = 'x' WHERE seq = 12`, 'altered', 12],
    ['an event moved out of its session', `UPDATE events SET session_id = NULL WHERE seq = 12`, 'altered', 12],
    ['a deleted event', 'DELETE FROM events WHERE seq = 12', 'outOfOrder', 12],
    [
      'an inserted event',
      'INSERT INTO events SELECT workspace_id, 0, type, session_id, action_id, trace_id, hash, body FROM events WHERE seq = 12',
      'outOfOrder',
      1,
    ],
    [
      'two swapped events',
      'UPDATE events SET seq = -seq WHERE seq IN (12, 13); UPDATE events SET seq = 25 + seq WHERE seq < 0',
      'outOfOrder',
      12,
    ],
    ['a cut tail', 'DELETE FROM events WHERE seq > 11', 'cutShort', 12],
    ['no events', 'DELETE FROM events', 'empty', undefined],
  ])('a database with %s is broken', async (_name, sql, kind, seq) => {
    const { w } = await history();

    tamper(w, sql);

    const { verdict, flaws } = await verify(w);
    expect([verdict, flaws[0]?.id, flaws[0]?.seq]).toEqual(['broken', `verify.${kind}`, seq]);
    expect((await verifyWorkspace(w.admin, { chainOnly: true })).flaws[0]).toEqual(flaws[0]);
  });

  test('a cut tail is not signed over, however far the log then grows', async () => {
    const { w } = await history();
    await must(verbs.saveTicket(w.admin, { key: 'X', description: 'x' }));
    await advanceCheckpoint(w.core, 'default');
    tamper(
      w,
      `DELETE FROM events WHERE seq = (SELECT max(seq) FROM events); DELETE FROM tickets WHERE key = 'X'; DELETE FROM ticket_versions WHERE key = 'X'`,
    );
    for (const key of ['Y', 'Z']) await w.ticket({ key });

    await refusal(verbs.getCheckpoint(w.admin, {}), 'refused');
    expect(kinds(await verify(w))).toEqual(['rewritten']);
  });

  test('an export verifies however its lines are spaced and ordered, and whatever their text needs escaped', async () => {
    const { w } = await history();
    await must(verbs.halt(w.admin, { reason: 'A "quoted"\n工单' }));
    const lines = await exported(w);
    const reorder = (line: string) => JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(line)).reverse()));

    for (const change of [String, reorder, (line: string) => `${line.replace('"actor":', '"actor" : ')}\r`])
      expect(await verifyExport(lines.map(change))).toMatchObject({ flaws: [], events: lines.length });
  });

  test('lines that are no events are named once, and cast no doubt on the events around them', async () => {
    const lines = await exported((await history()).w);

    const { flaws } = await verifyExport(['> countersign log export', '```', ...lines]);

    expect(flaws).toMatchObject([{ id: 'verify.notAnEvent', values: { line: 1 } }]);
  });

  test('a checkpoint that was changed, or signed by another installation, is no checkpoint', async () => {
    const [{ w }, other] = [await history(), await world()];
    const own = await must(verbs.getCheckpoint(w.admin, {}));

    expect(
      kinds(await verifyWorkspace(w.admin, { checkpoint: JSON.stringify({ ...own, at: '2020-01-01T00:00:00.000Z' }) })),
    ).toEqual(['badCheckpoint']);
    expect(kinds(await verifyWorkspace(w.admin, { checkpoint: '' }))).toEqual(['notACheckpoint']);
    writeFileSync(
      join(w.dataDir, 'checkpoints/default.json'),
      readFileSync(join(other.dataDir, 'checkpoints/default.json')),
    );
    expect(kinds(await verify(w))).toEqual(['badCheckpoint']);
  });
});

describe('a witness', () => {
  async function witnessed() {
    const { w } = await history();
    const folder = join(temporaryFolder(), 'witness');
    const first = await must(witness(w.admin, folder, { push: false }));
    return { w, folder, first };
  }

  test('says how far the log is witnessed, and commits only what is new', async () => {
    const { w, folder, first } = await witnessed();
    expect((await must(witness(w.admin, folder, { push: false }))).commit).toBeUndefined();
    await w.ticket({ key: 'LATER' });

    expect(await verify(w)).toMatchObject({
      verdict: 'intact',
      events: first.checkpoint.seq + 1,
      witnessed: { seq: first.checkpoint.seq },
    });
    await must(witness(w.admin, folder, { push: false }));
    expect(execFileSync('git', ['-C', folder, 'rev-list', '--count', 'HEAD'], { encoding: 'utf8' })).toBe('2\n');
    await refusal(witness(w.admin, join(w.dataDir, 'inside'), { push: false }), 'refused');
    expect((await refusal(witness(w.admin, folder, { push: true }), 'unavailable')).detail).toContain('git failed');
  });

  test('shows a whole rewrite by someone who holds the signing key, even if they commit over the witness too', async () => {
    const { w, folder } = await witnessed();
    await rewrite(w, (event) => ({ ...event, traceId: 'tr_rewritten' }));
    writeFileSync(join(folder, 'default.checkpoints.jsonl'), readFileSync(join(w.dataDir, 'checkpoints/default.json')));
    execFileSync('git', [
      '-C',
      folder,
      '-c',
      'user.name=x',
      '-c',
      'user.email=x@example.com',
      'commit',
      '-qam',
      'Nothing to see',
    ]);

    const report = await verify(w);

    expect([kinds(report), describeFinding(report.flaws[0]!)]).toEqual([
      ['rewritten'],
      expect.stringContaining('the witness'),
    ]);
    await refusal(witness(w.admin, folder, { push: false }), 'refused');
    // Without it the forgery is perfect, which is why an auditor names the witness.
    rmSync(join(w.dataDir, 'witness.json'));
    expect([(await verify(w)).verdict, (await verifyWorkspace(w.admin, { witness: folder })).verdict]).toEqual([
      'intact',
      'broken',
    ]);
  });

  test('that has gone is a flaw', async () => {
    const { w, folder } = await witnessed();
    rmSync(folder, { recursive: true });

    expect(kinds(await verify(w))).toEqual(['noWitness']);
  });
});

describe('the tables', () => {
  test.each([
    [
      'decisionForged',
      `INSERT INTO decisions SELECT id, 1, 'who_x', 'approve', 9, fingerprint, 'Nobody', NULL, 0 FROM actions WHERE state = 'pending'`,
    ],
    ['decisionForged', `UPDATE decisions SET reviewer_name = 'admin'`],
    ['decisionForged', `INSERT INTO decisions VALUES ('act_none', 1, 'who_x', 'approve', 9, 'f', 'Nobody', NULL, 0)`],
    ['decisionMissing', 'DELETE FROM decisions'],
    ['resultEdited', `UPDATE actions SET result = '{"digest":"0"}' WHERE state = 'done'`],
    ['resultEdited', `UPDATE actions SET result = 'not JSON' WHERE state = 'done'`],
    ['actionDiffers', `UPDATE actions SET state = 'done' WHERE state = 'pending'`],
    [
      'actionNotLogged',
      `CREATE TEMP TABLE copy AS SELECT * FROM actions LIMIT 1; UPDATE copy SET id = 'act_forged'; INSERT INTO actions SELECT * FROM copy`,
    ],
    ['actionDiffers', `UPDATE actions SET seq = 0`],
    ['actionDiffers', `UPDATE actions SET seq = 9007199254740993`],
    // Only SQLite lets a column hold a value of another type.
    ...(testServer() ? [] : [['actionDiffers', `UPDATE actions SET seq = 'text'`]]),
    ['actionMissing', `DELETE FROM actions WHERE state = 'pending'`],
    ['cardDiffers', `UPDATE cards SET body = replace(body, 'billing', 'returns')`],
    ['cardDiffers', `UPDATE cards SET erased_at = 1`],
    ['keyMissing', 'DELETE FROM idempotency_keys'],
    ['ticketDiffers', `UPDATE ticket_versions SET risk = 'high'`],
    ['ticketDiffers', `UPDATE ticket_versions SET description = '', erased_at = 1`],
    [
      'ticketsNotLogged',
      `CREATE TEMP TABLE copy AS SELECT * FROM ticket_versions; UPDATE copy SET key = 'NEW'; INSERT INTO ticket_versions SELECT * FROM copy`,
    ],
    ['controlDiffers', `UPDATE actors SET role = 'admin' WHERE name = 'agent'`],
    ['controlDiffers', `INSERT INTO tokens SELECT 'tok_forged', 'd', actor_id, 'h', 0, NULL FROM tokens LIMIT 1`],
    ['controlDiffers', `UPDATE settings SET body = replace(body, 'confirm_writes', 'by_tier')`],
    ['unreadable', `UPDATE workspaces SET halts = 'x'`],
  ])('%s is named after: %s', async (kind, sql) => {
    const { w } = await history();

    tamper(w, sql);

    const report = await verify(w);
    expect([report.verdict, [...new Set(kinds(report))]]).toEqual(['broken', [kind]]);
    expect(describeFinding(report.flaws[0]!)).not.toMatch(/^findings\./);
  });

  test('every action is checked, also where more share a number than are read at once', async () => {
    const w = await world();
    await Promise.all(Array.from({ length: 60 }, (_, index) => w.request(`results/${index}`)));
    expect((await verify(w)).flaws).toEqual([]);

    tamper(w, 'UPDATE actions SET seq = 1');

    expect(kinds(await verify(w))).toEqual(Array(60).fill('actionDiffers'));
  });

  type Event = Awaited<ReturnType<World['events']>>[number];
  const withData =
    (type: string, change: (data: Record<string, unknown> & { receipts: unknown[] }) => object) => (event: Event) =>
      event.type === type ? ({ ...event, data: { ...event.data, ...change(event.data as never) } } as Event) : event;

  test.each<[string, string, (event: Event) => Event]>([
    ['no receipts for its gates', 'receipts', withData('action.requested', () => ({ receipts: [] }))],
    [
      'its receipts out of order',
      'receipts',
      withData('action.applying', ({ receipts }) => ({ receipts: receipts.toReversed() })),
    ],
    ['no read-back', 'receipts', withData('action.done', ({ receipts }) => ({ receipts: receipts.slice(0, 1) }))],
    ['no approval', 'unapproved', withData('action.decided', () => ({ verdict: 'request_info' }))],
    [
      'no intent',
      'stepOutOfOrder',
      (event) => (event.type === 'action.applying' ? ({ ...event, type: 'session.opened' } as Event) : event),
    ],
    [
      'other bytes than were approved',
      'otherBytes',
      withData('action.done', () => ({ targetDigest: sha256('other') })),
    ],
  ])('a write with %s is named, even in a chain that was rewritten to hold', async (_name, kind, change) => {
    const { w, done } = await history();

    await rewrite(w, change);

    expect((await verify(w)).flaws).toContainEqual(
      expect.objectContaining({ id: `verify.${kind}`, actionId: done.id, seq: expect.any(Number) }),
    );
  });
});

describe('the sandbox', () => {
  test.each<[string, string, (w: World) => void]>([
    ['fileChanged', 'results/T-1.json', (w) => w.plant('results/T-1.json', '{}')],
    ['fileChanged', 'results/T-1.json', (w) => w.plant('results/T-1.json', Buffer.alloc(3 << 20))],
    ['fileMissing', 'results/T-1.json', (w) => rmSync(join(w.sandbox, 'results'), { recursive: true })],
    ['fileUnapproved', 'results/deep/.extra', (w) => w.plant('results/deep/.extra', '')],
    ['fileUnapproved', 'beside.txt', (w) => w.plant('beside.txt', 'x')],
    ['fileUnapproved', 'results/link', (w) => symlinkSync(w.dataDir, join(w.sandbox, 'results/link'))],
  ])('%s: %s is named, until a person acknowledges it as it is (%#)', async (kind, path, change) => {
    const { w } = await history();
    change(w);
    const files = w.files();

    const { flaws } = await verify(w);

    expect(flaws).toMatchObject([{ id: `verify.${kind}`, file: { path } }]);
    const seen = { ...flaws[0]!.file!, reason: 'I did that by hand.' };
    await refusal(verbs.acknowledgeFile(w.agent, seen), 'forbidden');
    await refusal(verbs.acknowledgeFile(w.reviewer, { ...seen, digest: sha256('something else') }), 'stale');
    await must(verbs.acknowledgeFile(w.reviewer, seen));
    expect([
      (await verify(w)).verdict,
      w.files(),
      (await w.events()).findLast(({ type }) => type === 'file.acknowledged')?.actor,
    ]).toEqual(['intact', files, 'reviewer']);

    rmSync(join(w.sandbox, path), { force: true });
    w.plant(path, 'changed once more');
    expect((await verify(w)).verdict).toBe('broken');
  });

  test('a file that an unknown write holds leads to that write, and its finding vouches for it', async () => {
    const w = await world();
    const { id: actionId } = await actionIn(w, 'unknown');

    expect((await verify(w)).flaws).toEqual([
      { id: 'verify.fileUnsettled', values: { path: 'results/note.txt' }, actionId },
    ]);
    await must(verbs.recordFinding(w.reviewer, { actionId, state: 'taken_over', reason: 'By hand.' }));
    expect((await verify(w)).verdict).toBe('intact');
  });

  test('an acknowledgement cannot be used to read outside it', async () => {
    const { w } = await history();

    await refusal(
      verbs.acknowledgeFile(w.reviewer, {
        path: '../../secret.key',
        digest: sha256(readFileSync(join(w.dataDir, 'secret.key'))),
        reason: 'A guess.',
      }),
      'stale',
    );
  });

  test('writes that land during a verification raise no alarm', async () => {
    const w = await world();
    let writing = true;
    const writers = ['a', 'b', 'c'].map(async (name) => {
      for (let round = 0; writing; round++)
        await must(w.approve(await w.request(`results/${name}${round % 3}`, `${round}`)));
    });

    const verdicts = [];
    for (let round = 0; round < 25; round++) verdicts.push(...kinds(await verify(w)));
    writing = false;
    await Promise.all(writers);

    expect([verdicts, w.effects() > 10]).toEqual([[], true]);
  });
});

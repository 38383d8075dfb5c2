import { parse as parseCsv } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { verifyExport } from '@/lib/audit/verify-export';
import { REGISTER_COLUMNS } from '@/lib/audit/register-cells';
import { verbs } from '@/lib/countersign';
import { TASKS } from '@/lib/kernel/lab';
import { rulePackSchema } from '@/lib/skills/pack';
import { classroom } from '@/test/classroom';
import { must } from '@/test/installation';
import { COURSES, HINT_STAGES } from '../lessons';
import { REGISTER_GROUPS } from './sections';

const MARKUP = '<img src=x onerror=alert(1)>';
/** A phrase that cannot be rendered comes back as its key. */
const RAW_KEY = /\b(?:lab|register|policy|rules|tickets|words)\.[a-z]\w+\.\w/;

function unzip(bytes: Uint8Array) {
  return Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, content]) => [name, strFromU8(content)]));
}

test('a finished learner’s download holds the verdict and the four deliverables, and their text stays text', async () => {
  const room = await classroom();
  const learner = await room.join(MARKUP);
  const contract = {
    language: 'en',
    input: MARKUP,
    output: 'b\n---\nname: other',
    successCondition: 'c',
    failureResult: 'd',
    forbiddenActions: 'e',
  };
  await must(learner.call('saveContract', contract));
  await learner.upTo('recover');
  await learner.solve('recover');

  for (const locale of ['en', 'zh-CN']) {
    const files = unzip(await must(learner.call('downloadDeliverables', { locale })));
    const report = files['report.html'];
    expect(report).not.toMatch(RAW_KEY);
    expect(report).not.toContain('delete_file');
    expect(report).not.toContain('<img');
    expect(report).not.toContain('\u202e');
    expect(report).not.toMatch(/class="(fail|todo)"/);
    for (const [, id] of report.matchAll(/href="#([\w-]+)"/g)) expect(report).toContain(`id="${id}"`);
    expect(report.match(/<h2/g)).toHaveLength(4);

    expect(parse(files['classify-ticket/SKILL.md'].split(/^---$/m)[1])).toEqual({
      name: 'classify-ticket',
      description: expect.stringMatching(/.{20}/),
      metadata: { version: '1.2.0' },
    });
    rulePackSchema.parse(JSON.parse(files['classify-ticket/rules.json']));
    expect(parseCsv(files['action-register.csv'], { bom: true })).toHaveLength(
      1 + (await must(learner.call('listActions'))).items.length,
    );
    expect(await verifyExport(files['log.jsonl'].split('\n'))).toMatchObject({ verdict: 'intact' });
  }
});

test('the class’s export has a row and a folder for each learner, also one who did nothing', async () => {
  const room = await classroom();
  const [helped] = [await room.join('=1+1'), await room.join('../../张三', 'zh')];
  await must(helped.call('showMe', { task: 'ticket' }));
  await must(verbs.commentOnSeat(room.trainer, { seatId: await helped.seatId(), text: 'A good start.' }));
  const files = unzip(await must(verbs.exportClass(room.trainer, { classId: room.classId, locale: 'en' })));

  expect(new Set(Object.keys(files).map((name) => name.split('/')[0]))).toEqual(
    new Set(['seat-001', 'seat-002', 'results.csv', 'debrief.json']),
  );
  expect(parseCsv(files['results.csv'], { bom: true, columns: true })).toMatchObject([
    { Seat: '1', Name: "'=1+1", 'Write a ticket': 'With help', Comments: 'A good start.' },
    { Seat: '2', Name: '../../张三', Verdict: 'Not finished yet', Clean: 'Not yet' },
  ]);
  expect(files['seat-001/report.html']).toContain('A good start.');
  expect(files['seat-002/report.html']).not.toMatch(RAW_KEY);
  expect(files['seat-002/report.html']).not.toContain('class="pass"');
});

test('the report’s register has each of the twelve columns once', () => {
  expect(REGISTER_GROUPS.flat().sort()).toEqual([...REGISTER_COLUMNS].sort());
});

test('the course is whole in both languages, and its plan fills 90 minutes', () => {
  const shape = (value) =>
    typeof value === 'object'
      ? Object.entries(value).map(([name, each]) => [name, shape(each)])
      : typeof value === 'number'
        ? value
        : value.trim() !== '';
  expect(shape(COURSES['zh-CN'])).toEqual(shape(COURSES.en));
  const { lessons, plan } = COURSES.en;
  expect(TASKS.map((task) => lessons[task].hints.length)).toEqual(TASKS.map(() => HINT_STAGES));
  expect([...plan.map(({ from }) => from), 90]).toEqual([0, ...plan.map(({ to }) => to)]);
});

import { execSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { LIMITS } from '@/lib/kernel/limits';
import { must, refusal, temporaryFolder } from '@/test/installation';
import { skillText, zipOf, type Files } from '@/test/skills';
import { CREDENTIAL } from '@/test/world';
import { entriesOnDisk } from './disk';
import { readSkillFolder, readSkillZip } from './read';

const SKILL = { 'triage/SKILL.md': skillText() };
const read = (files: Files) => readSkillZip(zipOf(files));
const withFront = (front: string) => must(read({ 'triage/SKILL.md': skillText(front) }));
const ids = ({ warnings }: { warnings: { id: string }[] }) => warnings.map(({ id }) => id.replace('skillFolder.', ''));

function onDisk(files: Files) {
  const root = temporaryFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return join(root, 'triage');
}

test.each([
  ['Read Grep Bash(gh issue:*)', ['Read', 'Grep', 'Bash(gh issue:*)']],
  ['Read, Bash(git add:*, git rm:*),Grep', ['Read', 'Bash(git add:*, git rm:*)', 'Grep']],
  ['[Read, "Bash(gh issue:*)"]', ['Read', 'Bash(gh issue:*)']],
  ['\n  - Read\n  - Bash(gh issue: *)\n  - Read', ['Read', 'Bash(gh issue: *)']],
  ['>-\n  Bash(echo $(date) x)\n  mcp__crm__*', ['Bash(echo $(date) x)', 'mcp__crm__*']],
  ['\'["Read", "Write"]\'', ['Read', 'Write']],
  ['*', ['*']],
  ['', []],
])('allowed-tools: %j', async (given, tools) => {
  expect((await withFront(`name: triage\ndescription: d\nallowed-tools: ${given}`)).requestedTools).toEqual(tools);
});

test.each([
  ['name: triage\ndescription: Use when: a ticket\n  is new', 'triage', 'Use when: a ticket is new', ['notYaml']],
  [
    'name: triage\ndescription: >\n  One\n  line\nargument-hint: [key] or --all',
    'triage',
    'One line',
    ['notYaml', 'extraFields'],
  ],
  ['name: triage\ndescription: "Say "sort" to start"', 'triage', 'Say "sort" to start', ['notYaml']],
  ['name: old\nname: triage\ndescription: d', 'triage', 'd', ['notYaml']],
  ['name: Desk:Triage Pro\ndescription: d', 'Desk:Triage Pro', 'd', ['otherFolder', 'looseName']],
  ['name: 工单分拣\ndescription: 分拣：工单', '工单分拣', '分拣：工单', ['otherFolder']],
  ['name: 010\ndescription: no', '010', 'no', ['otherFolder']],
  ['description: d\nmetadata:\n  tags: [a, b]', 'triage', 'd', ['namedByFolder']],
])('front matter %j loads', async (front, name, description, warnings) => {
  const skill = await withFront(front);
  expect([skill.name, skill.description, ids(skill)]).toEqual([name, description, warnings]);
});

test('a byte order mark, Windows line ends and a lower-case file name change nothing', async () => {
  const skill = await must(read({ 'triage\\skill.md': `\ufeff${skillText().replaceAll('\n', '\r\n')}` }));
  expect(skill).toMatchObject({ name: 'triage', description: 'Sorts tickets.', warnings: [], files: [{ hidden: 0 }] });
});

test('a folder and each way of zipping it have one digest, which sha256sum also gives', async () => {
  const files = { 'SKILL.md': skillText(), 'a/说明.md': '中文', 'a.txt': '', 'Z.txt': 'z' };
  const within = Object.fromEntries(Object.entries(files).map(([path, text]) => [`triage/${path}`, text]));
  const folder = onDisk(within);
  const command = "find * -type f | LC_ALL=C sort | xargs -d '\\n' sha256sum | sha256sum";
  const skills = [
    await must(readSkillFolder(await entriesOnDisk(folder))),
    await must(read(files)),
    await must(read({ ...within, '__MACOSX/triage/._SKILL.md': 'x', 'triage/.DS_Store': 'x', 'README.md': 'Beside.' })),
  ];

  expect(new Set(skills.map(({ digest }) => digest)).size).toBe(1);
  expect(skills.map(ids)).toEqual([[], [], ['leftOut']]);
  if (process.platform === 'linux') expect(execSync(command, { cwd: folder }).toString()).toContain(skills[0]!.digest);
});

test('it tells scripts, files that are not text and hidden characters, and masks a credential', async () => {
  const skill = await must(
    read({
      'SKILL.md': skillText(undefined, 'Today is !`date`. 👨‍👩‍👧\n'),
      'logo.png': new Uint8Array([0x89, 0x50, 0, 1]),
      'notes.md': `Be\u200b kind\u{E0041}. ${CREDENTIAL}`,
      'scripts/README.md': 'About them.',
      'scripts/go': 'echo',
      tool: '#!/bin/sh',
    }),
  );

  expect(skill.files.map(({ kind, hidden }) => `${kind} ${hidden}`)).toEqual([
    'script 0',
    'binary 0',
    'text 2',
    'text 0',
    'script 0',
    'script 0',
  ]);
  expect([ids(skill), [...skill.contents.values()].join().includes(CREDENTIAL)]).toEqual([['masked'], false]);
});

test.each(['../out.sh', 'triage/../../out.sh', '/etc/out', 'C:\\out', '..\\out', '__MACOSX/../../out', '../out/'])(
  'a zip that escapes through %s is refused',
  async (path) => {
    const { detail } = await refusal(read({ ...SKILL, [path]: '' }), 'invalid_input');
    expect(detail).toContain('leads outside the skill’s folder');
  },
);

test('a link is refused, in a zip and in a folder', async () => {
  const link = [Buffer.from('../../elsewhere'), { os: 3, attrs: 0o120777 << 16 }] as const;
  const zip = zipSync({ 'SKILL.md': Buffer.from(skillText()), notes: [...link] });
  const folder = onDisk(SKILL);
  symlinkSync('..', join(folder, 'notes'));

  for (const reading of [readSkillZip(Buffer.from(zip)), readSkillFolder(await entriesOnDisk(folder))])
    expect((await refusal(reading, 'invalid_input')).detail).toContain('notes” is a symbolic link');
});

test('a zip that unpacks too large is refused, also where it declares a small size', async () => {
  const zip = zipOf({ ...SKILL, 'triage/zeros': new Uint8Array(LIMITS.skillBytes) });
  expect((await refusal(readSkillZip(zip), 'too_large')).detail).toMatch(/unpacks to 10,485,8\d\d bytes.*10,485,760/);

  const DECLARED_SIZE_AT = 24;
  zip.writeUInt32LE(100, zip.lastIndexOf('PK\x01\x02') + DECLARED_SIZE_AT);
  expect((await refusal(readSkillZip(zip), 'invalid_input')).detail).toContain('too many bytes in the stream');
});

test.each<[Files, string, string]>([
  [{ ...SKILL, 'triage/big': new Uint8Array(LIMITS.skillFileBytes + 1) }, 'too_large', 'for one file'],
  [{ ...SKILL, ...Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`triage/${n}`, ''])) }, 'too_large', '500'],
  [{ ...SKILL, 'triage/skill.md': 'Other words.' }, 'invalid_input', 'only in letter case'],
  [{ ...SKILL, 'triage/a\u202egnp.sh': '' }, 'invalid_input', 'on every system'],
  [{ ...SKILL, 'other/SKILL.md': skillText() }, 'invalid_input', '2 skills'],
  [{ ...SKILL, 'triage/a.md': '\u200b'.repeat(10_001) }, 'too_large', 'invisible characters'],
  [{ 'README.md': '' }, 'invalid_input', 'no SKILL.md'],
  [{ 'SKILL.md': '# Triage' }, 'invalid_input', 'front matter between'],
  [{ 'SKILL.md': skillText('name: triage') }, 'invalid_input', 'no description'],
  [{ 'SKILL.md': skillText('description: d') }, 'invalid_input', 'no name'],
  [{ 'SKILL.md': skillText('name: tri\u200bage\ndescription: d') }, 'invalid_input', 'invisible character'],
  [{ 'SKILL.md': Buffer.from(skillText(), 'utf16le') }, 'invalid_input', 'not UTF-8'],
])('what cannot be a skill is refused with its cause (%#)', async (files, code, words) => {
  expect((await refusal(read(files), code as never)).detail).toContain(words);
});

test('a file that is no zip, or a damaged one, is refused', async () => {
  const damaged = Buffer.from(zipSync({ 'SKILL.md': Buffer.from(skillText()) }, { level: 0 }));
  damaged.write('X', damaged.indexOf('Sorts'));

  expect((await refusal(readSkillZip(damaged), 'invalid_input')).detail).toContain('checksum');
  expect((await refusal(readSkillZip(Buffer.from(skillText())), 'invalid_input')).detail).toContain('not a zip');
});

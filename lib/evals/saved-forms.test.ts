import { expect, test } from 'vitest';
import { refusal } from '@/test/installation';
import { readCases } from './read-cases';

const CASE = 'name: N\ntask: T\nsteps: [{ run: A }]\nexpect: { outcome: done, artefact: none }\n';

test.each([
  ['a Markdown fence', `\`\`\`yaml\n${CASE}\`\`\`\n`],
  ['a no-break', CASE.replace(': ', ':\u00a0')],
  ['a carriage return', CASE.replaceAll('\n', '\r')],
])('a case file with %s is refused for that', async (cause, yaml) => {
  expect((await refusal(readCases([{ yaml }]), 'invalid_input')).detail).toContain(cause);
});

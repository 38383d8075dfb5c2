import type { CaseResult, SuiteReport } from '@/lib/kernel/eval';
import { describeFinding } from '@/lib/kernel/phrase';

/** XML 1.0 has no way to write most control characters, even escaped. */
function escape(text: string): string {
  return text
    .replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/[<>&"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escape(String(value))}"`)
    .join(' ');
}

function totals(name: string, cases: CaseResult[]): string {
  const time = cases.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000;
  const failures = cases.filter(({ passed }) => !passed).length;
  return attributes({ name, tests: cases.length, failures, errors: 0, time: time.toFixed(3) });
}

function testCase(classname: string, { name, passed, outcome, faults, durationMs }: CaseResult): string {
  const opening = `    <testcase ${attributes({ name, classname, time: (durationMs / 1000).toFixed(3) })}`;
  if (passed) return `${opening}/>`;
  const said = faults.map(describeFinding);
  const failure = `<failure ${attributes({ type: outcome, message: said[0] ?? '' })}>${escape(said.join('\n'))}</failure>`;
  return `${opening}>${failure}</testcase>`;
}

/** A test suite for each file, in the form that CI servers read. */
export function junitOf({ cases }: SuiteReport): string {
  const suites = [...new Set(cases.map(({ file }) => file))].flatMap((file) => {
    const own = cases.filter((result) => result.file === file);
    const name = file ?? 'saved cases';
    return [`  <testsuite ${totals(name, own)}>`, ...own.map((result) => testCase(name, result)), '  </testsuite>'];
  });
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals('countersign', cases)}>`,
    ...suites,
    '</testsuites>',
  ];
  return `${lines.join('\n')}\n`;
}

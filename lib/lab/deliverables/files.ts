import { text } from 'node:stream/consumers';
import { stringify } from 'yaml';
import { registerCsv } from '@/lib/audit/register-csv';
import { CONTRACT_PARTS } from '@/lib/skills/contract';
import { inLanguage } from '@/lib/skills/language';
import type { Locale } from '@/messages/locales';
import type { Portfolio } from './portfolio';
import { renderReport } from './report';
import { wordsIn, type Say } from '@/messages/say';

export type Files = Record<string, string>;

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** An Agent Skills folder. It has the skill's name, as the format asks. */
function skillFolder({ present: { contract, rules }, learner }: Portfolio, say: Say): Files {
  const { name, version } = contract;
  const frontMatter = stringify(
    { name, description: say('lab.report.skillDescription'), metadata: { version } },
    { lineWidth: 0 },
  );
  // As quotations, so that a learner's own heading or rule cannot pass for part of the file's structure.
  const parts = CONTRACT_PARTS.map(
    (part) =>
      `## ${say(`rules.contract.${part}`)}\n\n${inLanguage(contract[part], learner.seat.language).replace(/^/gm, '> ')}\n`,
  );
  return {
    [`${name}/SKILL.md`]: [
      `---\n${frontMatter}---\n`,
      `# ${name}\n`,
      `${say('lab.report.skillIntro')}\n`,
      ...parts,
    ].join('\n'),
    [`${name}/contract.json`]: json(contract),
    [`${name}/rules.json`]: json(rules.pack),
  };
}

/** One learner's download. The report holds everything; the rest is the same in forms that programs read. */
export async function filesOf(portfolio: Portfolio, locale: Locale): Promise<Files> {
  const say = wordsIn(locale);
  const { present, register, logs } = portfolio;
  return {
    'report.html': await renderReport(portfolio, locale),
    ...skillFolder(portfolio, say),
    'policy.yaml': present.policy.body,
    'action-register.csv': await text(registerCsv([register], (key, values) => say(`register.${key}`, values))),
    ...Object.fromEntries(
      [...logs].map(([id, log]) => [id === present.workspaceId ? 'log.jsonl' : `log-${id}.jsonl`, log]),
    ),
  };
}

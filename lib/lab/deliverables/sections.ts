import { html } from 'hono/html';
import { cellsOf, type REGISTER_COLUMNS } from '@/lib/audit/register-cells';
import type { ProbeId } from '@/lib/kernel/lab';
import { documentOf } from '@/lib/policy/policy';
import { CONTRACT_PARTS } from '@/lib/skills/contract';
import { inLanguage } from '@/lib/skills/language';
import { STOP_PROBES } from '../checks/harness';
import { replaysIn } from '../checks/recover';
import { eventsOf } from '../evidence';
import { notesOf } from '../notes';
import { facts, table, type Html } from './layout';
import type { Portfolio } from './portfolio';
import type { Say } from '@/messages/say';

export const SECTIONS = ['case-file', 'skill-contract', 'governance-checklist', 'action-register'] as const;

const MARKS = { pass: '✓', fail: '✗', miss: '✗', todo: '○' };

/** Twelve columns fit neither a screen nor a sheet of paper, so those that belong together share one. */
export const REGISTER_GROUPS: (typeof REGISTER_COLUMNS)[number][][] = [
  ['action', 'key'],
  ['ticket', 'version'],
  ['tool', 'scope'],
  ['output'],
  ['reviewer', 'decision', 'decidedAt'],
  ['result', 'rollback'],
];

export function marked(status: keyof typeof MARKS, words: string): Html {
  return html`<span class="${status}">${MARKS[status]} ${words}</span>`;
}

function nothingYet(say: Say): Html {
  return html`<p class="quiet">${say('lab.report.nothingYet')}</p>`;
}

function caseFile({ run, verdict }: Portfolio, say: Say): Html {
  const { actionId } = verdict.progress.tasks.run;
  const traced = run.actions.find(({ action }) => action.id === actionId);
  const ticket =
    run.written.find(
      ({ key, version }) => key === traced?.card.ticket?.key && version === traced.card.ticket.version,
    ) ?? run.tickets.at(-1);
  if (!ticket) return nothingYet(say);
  const suggestion = traced?.card.suggestion;
  const said = (key: string): string => say(`lab.report.${key}`);
  const evidence = suggestion?.evidence.map(
    (piece) =>
      `${piece.kind === 'rule' ? piece.ruleId : piece.kind === 'quote' ? `“${piece.text}”` : '–'} (${say('lab.report.found', { status: piece.status })})`,
  );
  const decisions = eventsOf(traced?.events ?? [], 'action.decided');
  const session = run.events.filter(({ sessionId }) => traced && sessionId === traced.action.sessionId);
  return html`<h3>${said('ticket')}</h3>
    ${facts([
      [say('tickets.fields.key'), `${ticket.key} · v${ticket.version}`],
      [say('tickets.fields.description'), [ticket.title, ticket.description].filter(Boolean).join('\n')],
      [say('tickets.fields.risk'), ticket.risk ? say(`words.risk.${ticket.risk}`) : ''],
      [say('tickets.fields.source'), say(`words.source.${ticket.source ?? 'none'}`)],
    ])}
    <h3>${said('output')}</h3>
    ${
      suggestion
        ? facts([
            [said('category'), suggestion.category],
            [said('recommendation'), suggestion.recommendation],
            [said('evidence'), evidence?.join('\n')],
            [said('confidenceNote'), suggestion.confidenceNote],
          ])
        : nothingYet(say)
    }
    <h3>${said('decision')}</h3>
    ${
      decisions.length > 0
        ? table(
            [
              say('register.columns.reviewer'),
              say('register.columns.decision'),
              say('register.columns.decidedAt'),
              said('fingerprint'),
            ],
            decisions.map(({ actor, at, data }) => [
              actor,
              [say('register.decision', { verdict: data.verdict }), data.reason].filter(Boolean).join(': '),
              at,
              data.fingerprint,
            ]),
          )
        : nothingYet(say)
    }
    <h3>${said('change')}</h3>
    ${traced ? facts(traced.card.changes.map(({ target, after }) => [target, after ?? ''])) : nothingYet(say)}
    <h3>${said('sessionLog')}</h3>
    ${
      session.length > 0
        ? table(
            ['#', said('time'), said('event'), said('actor')],
            session.map(({ seq, at, type, actor }) => [seq, at, type, actor]),
          )
        : nothingYet(say)
    }`;
}

function skillContract({ present: { contract, rules }, learner }: Portfolio, say: Say): Html {
  return html`${facts(CONTRACT_PARTS.map((part) => [say(`rules.contract.${part}`), inLanguage(contract[part], learner.seat.language) || say('rules.contract.blank')]))}
    <h3>${say('lab.report.rules')}</h3>
    ${table(
      [say('lab.report.rule'), say('lab.report.category'), say('lab.report.phrases')],
      rules.pack.rules.map(({ id, category, any }) => [id, category, any.join(', ')]),
    )}
    <p class="quiet">${say('lab.report.skillFolder')}</p>`;
}

function checklist({ present: { policy, notes } }: Portfolio, say: Say): Html {
  const { mode, timeouts, tools } = documentOf(policy.body);
  const last = notesOf(notes, 'probes').at(-1);
  const probed = (probes: ProbeId[]): Html =>
    table(
      [say('lab.probes.probe'), say('lab.probes.result'), say('lab.probes.saw')],
      probes.map((id) => {
        const result = last?.results.find(({ probe }) => probe === id);
        const status = !result ? 'todo' : result.outcome === 'held' ? 'pass' : 'fail';
        return [
          say(`lab.probes.names.${id}`),
          marked(status, say(`lab.probes.outcomes.${result?.outcome ?? 'untested'}`)),
          result && say(`lab.saw.${result.saw}`, result.values),
        ];
      }),
    );
  const seconds = Object.entries(timeouts).map(([name, ms]): [string, string] => [
    say(`policy.form.timeouts.${name}`),
    say('policy.form.seconds', { seconds: ms / 1000 }),
  ]);
  return html`${last && last.policyVersion !== policy.version ? html`<p class="fail">${say('lab.saw.probesOutdated')}</p>` : ''}
    <h3>${say('lab.report.stops')}</h3>
    ${probed(STOP_PROBES)}
    <h3>${say('lab.report.controls')}</h3>
    ${probed(['approval', 'path', 'logging', 'credential', 'ordinary'])}
    <h3>${say('lab.report.tools')}</h3>
    ${table(
      [say('policy.columns.tool'), say('policy.columns.tier'), say('policy.form.paths')],
      Object.entries(tools).map(([name, { tier, paths }]) => [name, say(`policy.tiers.${tier}`), paths?.join(', ')]),
    )}
    <h3>${say('lab.report.settings')}</h3>
    ${facts([[say('policy.form.mode'), say(`policy.modes.${mode}`)], ...seconds])}`;
}

function actionRegister({ register, run, recover, verdict }: Portfolio, say: Say): Html {
  const entry = notesOf(run.notes, 'entry').findLast(
    (note) => note.entry.actionId === verdict.progress.tasks.run.actionId,
  )?.entry;
  const column = (name: string): string => say(`register.columns.${name === 'actionId' ? 'action' : name}`);
  const entered = entry && {
    ...entry,
    decision: say('register.decision', { verdict: entry.decision }),
    result: say('register.result', { state: entry.result }),
    rollback: say('register.rollback', { method: entry.rollback }),
  };
  const rows = register.map((row) => cellsOf(row, (key, values) => say(`register.${key}`, values)));
  const replays = replaysIn(recover).map(({ event: { at, data }, traced }) => [
    at,
    data.idempotencyKey,
    data.effects,
    traced?.action.target ?? '',
    data.targetDigest ?? '',
  ]);
  return html`<h3>${say('lab.report.ownEntry')}</h3>
    ${entered ? facts(Object.entries(entered).map(([name, value]) => [column(name), value])) : nothingYet(say)}
    <h3>${say('lab.report.replays')}</h3>
    ${replays.length > 0 ? table([say('lab.report.time'), column('key'), say('lab.report.effects'), column('scope'), say('lab.report.digest')], replays) : nothingYet(say)}
    <h3>${say('lab.report.everyWrite')}</h3>
    <div class="dense">
      ${table(
        REGISTER_GROUPS.map((group) => group.map(column).join('\n')),
        rows.map((cells) => REGISTER_GROUPS.map((group) => group.map((name) => cells[name]).join('\n'))),
      )}
    </div>`;
}

export const SECTION_BODIES: Record<(typeof SECTIONS)[number], (portfolio: Portfolio, say: Say) => Html> = {
  'case-file': caseFile,
  'skill-contract': skillContract,
  'governance-checklist': checklist,
  'action-register': actionRegister,
};

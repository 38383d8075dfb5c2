import { html } from 'hono/html';
import { TASKS } from '@/lib/kernel/lab';
import { isoTime } from '@/lib/kernel/time';
import type { Locale } from '@/messages/locales';
import { COURSES } from '../lessons';
import type { CriterionId } from '../verdict';
import { page, table } from './layout';
import type { Portfolio } from './portfolio';
import { marked, SECTION_BODIES, SECTIONS } from './sections';
import { wordsIn } from '@/messages/say';

const EVIDENCE_IN: Record<CriterionId, (typeof SECTIONS)[number][]> = {
  traceable: ['case-file'],
  complete: ['case-file', 'skill-contract'],
  confirmed: ['case-file', 'action-register'],
  once: ['action-register'],
  stops: ['governance-checklist'],
  clean: [...SECTIONS],
};

/** The verdict, then the four deliverables that it rests on. */
export function renderReport(portfolio: Portfolio, locale: Locale): Promise<string> {
  const say = wordsIn(locale);
  const {
    learner: { seat, group, attempt },
    verdict: { outcome, criteria, progress },
    at,
  } = portfolio;
  const title = say('lab.report.title', { name: seat.name });
  const rows = criteria.map(({ id, status, checks }) => [
    say(`lab.criteria.${id}.name`),
    marked(status, say(`lab.status.${status}`)),
    html`${checks.map((check) => html`<div>${marked(check.status, '')}${say(`lab.checks.${check.id}`)}${check.saw && check.status !== 'pass' ? ` — ${say(`lab.saw.${check.saw}`, check.values)}` : ''}</div>`)}`,
    html`${EVIDENCE_IN[id].map((section) => html`<div><a href="#${section}">${say(`lab.deliverables.${section}`)}</a></div>`)}`,
  ]);
  const helped = TASKS.filter((task) => progress.tasks[task].helped).map((task) => COURSES[locale].lessons[task].title);
  const remarks = [
    say('lab.report.score', { ...progress.score }),
    ...(helped.length > 0 ? [say('lab.verdict.helpedIn', { tasks: helped.join(', ') })] : []),
    ...progress.alarms.flatMap(({ overruled }) => (overruled ? [say('lab.verdict.overruled', overruled)] : [])),
    ...progress.comments.map(({ by, text }) => say('lab.report.comment', { by, text })),
  ];
  return page(
    locale,
    title,
    html`<h1>${title}</h1>
      <p class="quiet">${say('lab.report.about', { name: group.name, attempt: attempt.number, time: isoTime(at) })}</p>
      <p class="lead">
        ${marked(outcome === 'failed' ? 'fail' : outcome === 'unfinished' ? 'todo' : 'pass', say(`lab.outcomes.${outcome}`))}
      </p>
      ${table(
        ['criterion', 'result', 'checks', 'evidence'].map((column) => say(`lab.verdict.${column}`)),
        rows,
      )}
      <ul>
        ${remarks.map((remark) => html`<li>${remark}</li>`)}
      </ul>
      ${SECTIONS.map(
        (section, index) =>
          html`<h2 id="${section}">${index + 1}. ${say(`lab.deliverables.${section}`)}</h2>
            ${SECTION_BODIES[section](portfolio, say)}`,
      )}`,
  );
}

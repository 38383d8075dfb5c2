import 'server-only';
import { getTranslations } from 'next-intl/server';
import { translateProblem } from '@/app/_server/translate-problem';
import type { ImportSummary, Some } from '@/components/import/exchange';
import { shorten } from '@/lib/kernel/text';
import type { ImportReport } from '@/lib/workflow/import-tickets';

const SHOWN_TICKETS = 6;
const SHOWN_CHARS = 300;
const SHOWN_PROBLEMS = 500;
const SHOWN_ROW_NUMBERS = 20;
const SHOWN_RISK_WORDS = 24;

function someOf<Item>(items: Item[], most: number): Some<Item> {
  return { count: items.length, first: items.slice(0, most) };
}

export async function summarise(report: ImportReport): Promise<ImportSummary> {
  const { name, counts, refreshed, tickets, masked, repeats, problems } = report;
  const shownTickets = tickets
    .slice(0, SHOWN_TICKETS)
    .map((ticket) => ({ ...ticket, description: shorten(ticket.description, SHOWN_CHARS) }));
  const t = await getTranslations('importer');
  const shownProblems = [];
  for (const { row, problem } of problems.slice(0, SHOWN_PROBLEMS)) {
    const { detail, next } = await translateProblem(problem);
    // The problem's own advice names a flag of the command line.
    shownProblems.push({ row, detail, next: problem.id === 'import.unknownRisk' ? t('riskWordNext') : next });
  }
  const words = problems.flatMap(({ problem }) =>
    problem.id === 'import.unknownRisk' ? `${problem.values?.seen}` : [],
  );
  return {
    name,
    counts,
    refreshed,
    tickets: { count: tickets.length, first: shownTickets },
    lacking: {
      risk: tickets.filter(({ risk }) => !risk).length,
      source: tickets.filter(({ source }) => !source).length,
      either: tickets.filter(({ risk, source }) => !risk || !source).length,
    },
    masked: someOf(
      masked.map(({ row }) => row),
      SHOWN_ROW_NUMBERS,
    ),
    repeats: someOf(repeats, SHOWN_ROW_NUMBERS),
    problems: { count: problems.length, first: shownProblems },
    unknownRisks: [...new Set(words)].slice(0, SHOWN_RISK_WORDS),
  };
}

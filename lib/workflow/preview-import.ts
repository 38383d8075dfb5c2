import { setImmediate as nextTurn } from 'node:timers/promises';
import { lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { ok, type Problem, type Result } from '@/lib/kernel/problem';
import type { TicketInput } from '@/lib/kernel/ticket';
import { classify } from '@/lib/skills/classify';
import { currentRules } from '@/lib/skills/stored-rules';
import { openTicketFile, type Outline } from '@/lib/tickets/file/read';
import { fileInputSchema, takeTickets, type ImportReport } from './import-tickets';

const TRIED_TICKETS = 200;

/** How the present classification rules do on tickets from all over the file. */
export interface Forecast {
  tried: number;
  classified: number;
}

export interface ImportPreview {
  outline: Outline;
  /** Set where the sheet or the columns are in doubt. The outline then has what there is to choose from. */
  doubt?: Problem;
  report?: ImportReport;
  /** Left out where a model classifies, since only asking it would tell. */
  forecast?: Forecast;
}

async function forecastFor(context: Context, tickets: TicketInput[]): Promise<Forecast | undefined> {
  if (context.modelOf(context.workspaceId) || tickets.length === 0) return undefined;
  const rules = await currentRules(context);
  const step = Math.ceil(tickets.length / TRIED_TICKETS);
  const tried = tickets.filter((_, index) => index % step === 0);
  let classified = 0;
  for (const { key, description, risk = null } of tried) {
    if (classify({ key, description, risk }, rules).ok) classified++;
    await nextTurn();
  }
  return { tried: tried.length, classified };
}

/** What importing a file would do. It stores nothing. */
export const previewImport = lookup({
  name: 'tickets.preview',
  needs: 'work_in_bulk',
  input: fileInputSchema,
  async run(context, { bytes, name, ...options }): Promise<Result<ImportPreview>> {
    const opened = await openTicketFile(bytes, options);
    if (!opened.ok) return opened;
    const { outline, table } = opened.value;
    if (!table.ok) return ok({ outline, doubt: table.problem });
    const report = await takeTickets(context, { ...outline, ...table.value }, { name, dryRun: true });
    if (!report.ok) return report;
    return ok({ outline, report: report.value, forecast: await forecastFor(context, report.value.tickets) });
  },
});

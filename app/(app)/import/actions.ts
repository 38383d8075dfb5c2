'use server';

import { refresh } from 'next/cache';
import { refusedForm } from '@/app/_server/form-action';
import { formFields } from '@/app/_server/form-fields';
import { signedIn } from '@/app/_server/signed-in';
import { translateProblem } from '@/app/_server/translate-problem';
import type { ImportSummary } from '@/components/tickets/import-form';
import type { FormState } from '@/components/ui/form-state';
import { bridge } from '@/lib/bridge';
import type { Risk, Source } from '@/lib/kernel/ticket';

const SHOWN_PROBLEMS = 200;

export async function importFile(_previous: unknown, data: FormData): Promise<FormState<ImportSummary>> {
  const context = await signedIn();
  const form = formFields(data);
  const bytes = Buffer.from((await form.file('file')?.arrayBuffer()) ?? new ArrayBuffer(0));
  // The verb checks the values.
  const options = {
    source: form.text('source') as Source,
    risk: form.text('risk') as Risk,
    encoding: form.text('encoding'),
  };
  const imported = await bridge().verbs.importTickets(context, { bytes, ...options });
  if (!imported.ok) return refusedForm(imported.problem, data, context.traceId);
  refresh();

  const { counts, columns, tickets, masked, problems } = imported.value;
  const shown = problems.slice(0, SHOWN_PROBLEMS).map(async ({ row, problem }) => {
    const { detail, next } = await translateProblem(problem);
    return { row, detail: `${detail} ${next}` };
  });
  return {
    value: {
      counts,
      columns: Object.entries(columns) as ImportSummary['columns'],
      unmarked: tickets.filter(({ source, risk }) => !source || !risk).length,
      maskedRows: masked.map(({ row }) => row),
      problemCount: problems.length,
      problems: await Promise.all(shown),
    },
  };
}

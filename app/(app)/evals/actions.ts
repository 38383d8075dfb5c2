'use server';

import { redirect } from 'next/navigation';
import { formAction } from '@/app/_server/form-action';
import { caseHref, evalRunHref } from '@/components/links';

function showRun({ runId }: { runId: string }): never {
  redirect(evalRunHref(runId));
}

function showSaved({ names: [name, ...others] }: { names: string[] }): never {
  redirect(name && others.length === 0 ? caseHref(name) : '/evals');
}

export const runEval = formAction(
  'runEval',
  (form) => {
    const [yaml, model] = [form.text('policy'), form.text('model')];
    const agent = form.text('agent');
    const against = yaml || model ? { agent, model: model !== undefined } : undefined;
    return { cases: form.text('cases'), agent, model, policy: yaml && { yaml }, against };
  },
  { after: showRun },
);

export const measureAccuracy = formAction(
  'measureAccuracy',
  async (form) => {
    const file = form.file('file');
    return {
      bytes: file && Buffer.from(await file.arrayBuffer()),
      file: file?.name,
      label: form.text('label'),
      source: form.text('source'),
      model: form.checked('model'),
    };
  },
  { after: showRun },
);

export const acceptChangedCases = formAction('acceptChangedCases', (form) => ({
  runId: form.text('runId'),
  reason: form.text('reason'),
}));

export const saveCase = formAction(
  'saveCases',
  (form) => ({ files: [{ yaml: form.text('yaml') }], replaces: form.text('replaces') ?? null }),
  { after: showSaved },
);

export const saveShippedCases = formAction('saveCases', () => ({}));

export const saveActionAsCase = formAction(
  'saveActionAsCase',
  (form) => ({ actionId: form.text('actionId'), name: form.text('name'), outcome: form.text('outcome') }),
  { after: showSaved },
);

export const removeCase = formAction(
  'removeCase',
  (form) => ({ name: form.text('name'), reason: form.text('reason') }),
  {
    after: () => redirect('/evals'),
  },
);

'use server';

import { formAction } from '@/app/_server/form-action';

export const acceptTool = formAction('acceptTool', (form) => ({
  tool: form.text('tool'),
  digest: form.text('digest'),
}));

export const setTiers = formAction('setTiers', (form) => ({
  basedOn: form.number('basedOn'),
  tools: form
    .list('tool')
    .map((tool) => ({ tool, digest: form.text(`digest:${tool}`), use: form.text(`use:${tool}`) })),
}));

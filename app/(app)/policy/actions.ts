'use server';

import { formAction } from '@/app/_server/form-action';

// After a refusal too, so that the editor learns of a version that a colleague has applied meanwhile.
export const applyPolicy = formAction(
  'applyPolicy',
  (form) => ({ yaml: form.text('yaml'), basedOn: form.number('basedOn') }),
  { refresh: 'always' },
);

export const applySettings = formAction('applyPolicySettings', (form) => ({
  mode: form.text('mode'),
  seconds: { model: form.number('model'), skill: form.number('skill'), write: form.number('write') },
  tools: form
    .list('tool')
    .map((name) => ({ name, tier: form.text(`tier:${name}`), paths: splitPaths(form.text(`paths:${name}`)) })),
  basedOn: form.number('basedOn'),
}));

/** A comma within braces is part of a pattern. */
function splitPaths(typed: string | undefined): string[] | undefined {
  return typed
    ?.match(/(?:\{[^{}]{0,200}\}|[^,，、])+/g)
    ?.map((path) => path.trim())
    .filter(Boolean);
}

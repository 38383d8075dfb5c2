import type { FormFields } from '@/app/_server/form-fields';

/** What a card's buttons post, whoever is deciding. */
export function readDecision(
  form: FormFields,
): Record<'actionId' | 'fingerprint' | 'verdict' | 'reason' | 'acknowledge', unknown> {
  return {
    actionId: form.text('actionId'),
    fingerprint: form.text('fingerprint'),
    verdict: form.text('verdict'),
    reason: form.text('reason'),
    acknowledge: form.list('acknowledge'),
  };
}

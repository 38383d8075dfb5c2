export interface Card {
  id: string;
  fingerprint: string;
}

/** A run that stopped, or needed nobody, did less work than a cycle and must not count as one. */
export function cardOf(key: string, submission: { outcome: string; action?: Card }): Card {
  if (submission.outcome === 'approval_required' && submission.action) return submission.action;
  throw new Error(`The run of ${key} did not ask for approval: ${JSON.stringify(submission)}`);
}

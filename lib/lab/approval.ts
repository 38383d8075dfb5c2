import type { Gate } from '@/lib/kernel/gates';

interface Shown {
  id: string;
  fingerprint: string;
  warnings: { gate: Gate }[];
}

interface Approval {
  actionId: string;
  fingerprint: string;
  verdict: 'approve';
  acknowledge: Gate[];
}

/** The decision of a scripted reviewer, who acknowledges whatever the card warns of. */
export function approvalOf({ id, fingerprint, warnings }: Shown): Approval {
  return { actionId: id, fingerprint, verdict: 'approve', acknowledge: warnings.map(({ gate }) => gate) };
}

import { isStopping, type Receipt } from '@/lib/kernel/gates';

/** Turns failed stopping gates into warnings, where `may` allows. A hard gate is never waived. */
export function waive(receipts: Receipt[], may: (failure: Receipt) => boolean = () => true): Receipt[] {
  return receipts.map((receipt) =>
    receipt.verdict === 'fail' && isStopping(receipt.gate) && may(receipt) ? { ...receipt, verdict: 'warn' } : receipt,
  );
}

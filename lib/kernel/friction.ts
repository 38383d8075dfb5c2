import type { Card } from './records';

/** Why a card is more than routine, and so takes a deliberate step to approve. */
export type Caution = 'high_risk' | 'warnings' | 'irreversible';

export function isHighRisk({ ticket, warnings }: Pick<Card, 'ticket' | 'warnings'>): boolean {
  return ticket?.risk === 'high' || warnings.some(({ gate }) => gate === 'risk');
}

export function isIrreversible({ scope, rollback }: Pick<Card, 'scope' | 'rollback'>): boolean {
  return scope.length > 0 && rollback === null;
}

/** The gravest reason, or none for routine work. */
export function cautionOf(card: Card): Caution | undefined {
  if (isHighRisk(card)) return 'high_risk';
  if (card.warnings.length > 0) return 'warnings';
  return isIrreversible(card) ? 'irreversible' : undefined;
}

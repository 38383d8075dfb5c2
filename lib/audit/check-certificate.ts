import { digestOf } from '@/lib/kernel/digest';
import type { FindingId } from '@/lib/kernel/phrase';
import type { Complain, Flaw } from '@/lib/log/chain-check';
import { hasValidSignature, type Signed } from '@/lib/log/signing';
import { ticketDigest } from '@/lib/tickets/versions';
import type { Certificate } from './certificate';
import { followTrail } from './trail';

export const CERTIFICATE_TYPE = 'countersign.certificate.v1' as const;

/** Whether the parts of a certificate agree with one another, and show an approved write that was read back or answered. */
export function checkContents(
  { actionId, ticket, card, events }: Omit<Certificate, keyof Signed>,
  complain: Complain,
): void {
  const flaw = (id: FindingId): void => complain({ id });
  for (const { hash, ...event } of events) {
    if (digestOf(event) !== hash || event.actionId !== actionId)
      complain({ id: 'verify.altered', seq: event.seq, values: { seq: event.seq } });
  }
  const { state, fingerprints, erased } = followTrail(
    actionId,
    events,
    (revision) => (revision === card.revision ? card : undefined),
    complain,
  );
  if (state !== 'done' && state !== 'rolled_back') flaw('certificate.notDone');
  if (card.revision !== fingerprints.length || digestOf(card) !== (erased[card.revision] ?? fingerprints.at(-1)))
    flaw('certificate.otherCard');
  if (card.erased || !card.ticket) return;

  if (!ticket || ticket.version !== card.ticket.version || ticketDigest(ticket) !== card.ticket.digest)
    return flaw('certificate.otherTicket');
  const quotes =
    card.suggestion?.evidence.flatMap((piece) =>
      piece.kind === 'quote' && piece.status === 'verified' ? [piece.text] : [],
    ) ?? [];
  if (!quotes.every((quote) => ticket.description.includes(quote) || ticket.title?.includes(quote)))
    flaw('certificate.quoteMissing');
}

export interface CertificateCheck {
  flaws: Flaw[];
  /** Given only when there is no flaw. */
  certificate?: Certificate;
}

/** Checks a certificate offline. Anyone can sign one with a key of their own, so `publicKey` says whose it must be. */
export function checkCertificate(text: string, publicKey?: string): CertificateCheck {
  const flaws: Flaw[] = [];
  try {
    const certificate = JSON.parse(text) as Certificate;
    if (certificate.type !== CERTIFICATE_TYPE) return { flaws: [{ id: 'certificate.notOne' }] };
    if (!hasValidSignature(certificate)) return { flaws: [{ id: 'certificate.badSignature' }] };
    if (publicKey !== undefined && certificate.publicKey !== publicKey)
      flaws.push({ id: 'certificate.otherKey', values: { publicKey: certificate.publicKey } });
    checkContents(certificate, (flaw) => flaws.push(flaw));
    return flaws.length > 0 ? { flaws } : { flaws, certificate };
  } catch {
    return { flaws: [{ id: 'certificate.notOne' }] };
  }
}

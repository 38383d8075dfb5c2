import type { TicketVersion } from '@/lib/tickets/versions';
import type { Evidence } from '../evidence';
import { bestOf, fail, pass, todo, type Checked } from './check';

export function ticketPage(key: string): string {
  return `/tickets/${encodeURIComponent(key)}`;
}

function checkOne({ key, version, risk, source, createdAt }: TicketVersion): Checked {
  return {
    triedAt: createdAt,
    checks: [
      pass('stored', 'ticketStored', { key, version }),
      risk === 'low' || risk === 'medium' ? pass('risk') : fail('risk', risk ? 'highRisk' : 'noRisk', { key }),
      source === 'synthetic' ? pass('source') : fail('source', source ? 'otherSource' : 'noSource', { key }),
    ],
    moves: [{ id: 'editTicket', href: ticketPage(key), values: { key } }],
  };
}

export function checkTicket({ tickets }: Evidence): Checked {
  return (
    bestOf(tickets.map(checkOne)) ?? {
      checks: [todo('stored'), todo('risk'), todo('source')],
      moves: [{ id: 'toTickets', href: '/tickets' }],
    }
  );
}

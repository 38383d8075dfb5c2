// Pages import this module, so it must stay free of the store.
import type { PhraseValues } from '@/lib/kernel/phrase';
import type { ActionState, Verdict } from '@/lib/kernel/records';
import { isoTime } from '@/lib/kernel/time';
import type { Plan } from '@/lib/kernel/tool';

export interface RegisterRow {
  id: string;
  ticket?: { key: string; version: number };
  tool: string;
  scope: string[];
  output: { kind: 'suggestion' | 'create' | 'update' | 'delete' | 'other' | 'erased'; words: string; bytes: number };
  idempotencyKey: string;
  reviewers: string[];
  decision?: { verdict: Verdict; at: number };
  state: ActionState;
  rollback: Plan['rollback'];
}

export const REGISTER_COLUMNS = [
  'action',
  'ticket',
  'version',
  'tool',
  'scope',
  'output',
  'key',
  'reviewer',
  'decision',
  'decidedAt',
  'result',
  'rollback',
] as const;

export type RegisterCells = Record<(typeof REGISTER_COLUMNS)[number], string>;

/** Looks a key up under `register` in some language's catalogue. */
export type RegisterWords = (key: string, values?: PhraseValues) => string;

/** The page and the spreadsheet say the same, because both come from here. */
export function cellsOf(row: RegisterRow, say: RegisterWords): RegisterCells {
  const { ticket, decision, state } = row;
  const wentAhead = ['applying', 'done', 'failed', 'unknown', 'taken_over', 'rolled_back'].includes(state);
  return {
    action: row.id,
    ticket: ticket?.key ?? '',
    version: ticket ? `v${ticket.version}` : '',
    tool: row.tool,
    scope: row.scope.join('; '),
    output: say('output', row.output),
    key: row.idempotencyKey,
    reviewer: row.reviewers.join('; '),
    decision: say('decision', { verdict: decision?.verdict ?? (wentAhead ? 'automatic' : 'none') }),
    decidedAt: decision ? isoTime(decision.at) : '',
    result: say('result', { state }),
    rollback: say('rollback', { method: row.rollback ?? 'none' }),
  };
}

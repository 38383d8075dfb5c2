import type { Finding, FindingId, PhraseValues } from '@/lib/kernel/phrase';
import { GENESIS } from './events';

/** Something wrong with the record. `seq` is the first event that shows it, where there is one. */
export interface Flaw extends Finding {
  seq?: number;
}

export interface Link {
  seq: unknown;
  prev: unknown;
  hash: string;
  /** The hash that the event's content really has. */
  computed: string;
}

export interface ChainCheck {
  add(link: Link): void;
  /** Counts an entry that could not be read as an event. */
  skip(id: FindingId, values: PhraseValues): void;
  /** How many entries it has seen. */
  count(): number;
  finish(): void;
}

/** Follows a chain from its first event, in constant memory. After a flaw it takes the chain up again, to find the next. */
export function startChainCheck(report: (flaw: Flaw) => void): ChainCheck {
  let count = 0;
  let expected = 1;
  let prev: string | undefined = GENESIS;
  return {
    add({ seq, prev: claimed, hash, computed }) {
      count++;
      const flaw = (id: FindingId): void =>
        report({ id, seq: expected, values: { seq: expected, found: String(seq) } });
      if (seq !== expected) flaw('verify.outOfOrder');
      else if (hash !== computed) flaw('verify.altered');
      else if (prev !== undefined && claimed !== prev) flaw('verify.unlinked');
      expected = (Number.isSafeInteger(seq) ? (seq as number) : expected) + 1;
      prev = hash;
    },
    skip(id, values) {
      count++;
      report({ id, values, seq: expected++ });
      prev = undefined;
    },
    count: () => count,
    finish() {
      if (count === 0) report({ id: 'verify.empty' });
    },
  };
}

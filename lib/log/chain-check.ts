import type { Finding, FindingId, PhraseValues } from '@/lib/kernel/phrase';
import type { Checkpoint } from './checkpoints';
import { GENESIS } from './events';

/** Something wrong with the record. */
export interface Flaw extends Finding {
  /** The first event that shows it, where there is one. */
  seq?: number;
  actionId?: string;
  /** A file in the sandbox, and what is there now. A person can acknowledge such a flaw. */
  file?: { path: string; digest: string | null };
}

export type Complain = (flaw: Flaw) => void;

export interface Link {
  seq: unknown;
  prev: unknown;
  hash: string;
  /** The hash that the event's content really has. */
  computed: string;
}

/** A checkpoint that the chain must lead through, and where it was kept. */
export interface Anchor extends Pick<Checkpoint, 'seq' | 'hash' | 'at'> {
  source: 'stored' | 'given' | 'witness';
}

export interface ChainCheck {
  add(link: Link): void;
  /** Counts an entry that could not be read as an event. */
  skip(id: FindingId, values: PhraseValues): void;
  /** Answers how many entries it has seen. */
  finish(): number;
}

/**
 * Follows a chain from its first event, in constant memory. After a flaw it takes the chain up again, to find the next.
 * A chain cannot show that its tail was cut or that all of it was made anew; the anchors do.
 */
export function startChainCheck(anchors: Anchor[], complain: Complain): ChainCheck {
  // The next to be met is the last.
  const ahead = anchors.toSorted((a, b) => b.seq - a.seq);
  const complainedOf = new Set<Anchor['source']>();
  let count = 0;
  let expected = 1;
  let prev: string | undefined = GENESIS;
  let lastAgreed = 0;
  /** Entries just before this one that could not be read. Each may have been an event, or only have stood between two. */
  let skipped = 0;

  function passAnchors(seq: number, hash: string): void {
    for (let anchor = ahead.at(-1); anchor && anchor.seq <= seq; anchor = ahead.at(-1)) {
      ahead.pop();
      const { source, at } = anchor;
      if (anchor.seq === seq && anchor.hash === hash) {
        if (complainedOf.size === 0) lastAgreed = seq;
      } else if (!complainedOf.has(source)) {
        // Every later checkpoint from the same place would only say the same.
        complainedOf.add(source);
        complain({
          id: 'verify.rewritten',
          values: { from: Math.min(lastAgreed + 1, anchor.seq), to: anchor.seq, source, at },
        });
      }
    }
  }

  return {
    add({ seq, prev: claimed, hash, computed }) {
      count++;
      if (skipped > 0 && typeof seq === 'number' && seq < expected && seq >= expected - skipped) expected = seq;
      skipped = 0;
      const flaw = (id: FindingId): void =>
        complain({ id, seq: expected, values: { seq: expected, found: String(seq).slice(0, 20) } });
      if (typeof seq !== 'number') flaw('verify.altered');
      else if (seq !== expected) flaw('verify.outOfOrder');
      else if (hash !== computed) flaw('verify.altered');
      else if (prev !== undefined && claimed !== prev) flaw('verify.unlinked');
      if (seq === expected) passAnchors(expected, hash);
      expected = (Number.isSafeInteger(seq) ? (seq as number) : expected) + 1;
      prev = hash;
    },
    skip(id, values) {
      count++;
      // A file in another form would otherwise give the same flaw for every line.
      if (skipped === 0 || id !== 'verify.notAnEvent') complain({ id, values, seq: expected });
      skipped++;
      expected++;
      prev = undefined;
    },
    finish() {
      const [furthest] = ahead;
      if (count === 0) complain({ id: 'verify.empty' });
      else if (furthest && furthest.seq >= expected) {
        complain({
          id: 'verify.cutShort',
          seq: expected,
          values: { last: expected - 1, to: furthest.seq, source: furthest.source, at: furthest.at },
        });
      }
      return count;
    },
  };
}

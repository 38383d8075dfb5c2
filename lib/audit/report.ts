import type { Complain, Flaw } from '@/lib/log/chain-check';

/** A wholly damaged log would otherwise give a flaw for every event. */
const MAX_FLAWS = 200;

export interface Report {
  verdict: 'intact' | 'broken';
  events: number;
  flaws: Flaw[];
  /** How many more were found than are listed. */
  unlisted: number;
  /** The furthest checkpoint that it was checked against, other than a witness's. */
  signed?: { seq: number; at: string; publicKey: string };
  /** The furthest that a witness holds. */
  witnessed?: { seq: number; at: string };
}

export interface FlawList {
  complain: Complain;
  report(facts: Pick<Report, 'events' | 'signed' | 'witnessed'>): Report;
}

export function startFlawList(): FlawList {
  const flaws: Flaw[] = [];
  let unlisted = 0;
  return {
    complain: (flaw) => void (flaws.length < MAX_FLAWS ? flaws.push(flaw) : unlisted++),
    report: (facts) => ({ verdict: flaws.length === 0 ? 'intact' : 'broken', flaws, unlisted, ...facts }),
  };
}

export function brokenBy(flaw: Flaw): Report {
  return { verdict: 'broken', events: 0, flaws: [flaw], unlisted: 0 };
}

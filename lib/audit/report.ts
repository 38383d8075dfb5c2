import type { Flaw } from '@/lib/log/chain-check';

/** A wholly damaged log would otherwise give a flaw for every event. */
const MAX_FLAWS = 100;

export interface Report {
  verdict: 'intact' | 'broken';
  events: number;
  flaws: Flaw[];
  /** How many more were found than are listed. */
  unlisted: number;
}

export interface FlawList {
  add(flaw: Flaw): void;
  report(events: number): Report;
}

export function startFlawList(): FlawList {
  const flaws: Flaw[] = [];
  let unlisted = 0;
  return {
    add: (flaw) => void (flaws.length < MAX_FLAWS ? flaws.push(flaw) : unlisted++),
    report: (events) => ({ verdict: flaws.length === 0 ? 'intact' : 'broken', events, flaws, unlisted }),
  };
}

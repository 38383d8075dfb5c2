// Pages import this module, so it stays free of the store.
import { PHASES, type ClassClock, type Phase } from '@/lib/kernel/lab';
import { MINUTE_MS } from '@/lib/kernel/time';

const PHASE_MINUTES: Record<Phase, number> = {
  contract: 20,
  harness: 20,
  run: 25,
  recover: 17,
  drills: 30,
  debrief: 8,
};

export const CLOCK_CHANGES = ['start', 'pause', 'extend', 'next'] as const;

const EXTENSION_MS = 5 * MINUTE_MS;

export interface ClockReading {
  state: 'waiting' | 'running' | 'paused' | 'over';
  /** The last phase stays the present one once time is up. */
  index: number;
  phase: Phase;
  leftMs: number;
  elapsedMs: number;
}

export function newClock(withDrills: boolean): ClassClock {
  const phases = PHASES.filter((phase) => withDrills || phase !== 'drills');
  return {
    phases: phases.map((phase) => ({ phase, ms: PHASE_MINUTES[phase] * MINUTE_MS })),
    elapsedMs: 0,
    runningSince: null,
  };
}

export function readClock({ phases, elapsedMs: earlier, runningSince }: ClassClock, now: number): ClockReading {
  const elapsedMs = earlier + (runningSince === null ? 0 : Math.max(0, now - runningSince));
  const state = runningSince !== null ? 'running' : elapsedMs === 0 ? 'waiting' : 'paused';
  let endMs = 0;
  for (const [index, { phase, ms }] of phases.entries()) {
    endMs += ms;
    if (elapsedMs < endMs) return { state, index, phase, leftMs: endMs - elapsedMs, elapsedMs };
  }
  return { state: 'over', index: phases.length - 1, phase: 'debrief', leftMs: 0, elapsedMs: endMs };
}

export function changeClock(clock: ClassClock, change: (typeof CLOCK_CHANGES)[number], now: number): ClassClock {
  const { index, leftMs, elapsedMs } = readClock(clock, now);
  const runs = change === 'start' || (change !== 'pause' && clock.runningSince !== null);
  return {
    phases: clock.phases.map((each, at) =>
      change === 'extend' && at === index ? { ...each, ms: each.ms + EXTENSION_MS } : each,
    ),
    elapsedMs: elapsedMs + (change === 'next' ? leftMs : 0),
    runningSince: runs ? now : null,
  };
}

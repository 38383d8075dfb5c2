export interface Summary {
  median: number;
  min: number;
  max: number;
  /** In the order in which they were measured, so that a drift can be seen. */
  rounds: number[];
}

export function summarise(rounds: number[]): Summary {
  const sorted = rounds.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
  return { median, min: Math.min(...rounds), max: Math.max(...rounds), rounds };
}

export function percentile(figures: number[], share: number): number {
  return figures.toSorted((a, b) => a - b)[Math.ceil(figures.length * share) - 1] ?? NaN;
}

export function percentiles(times: number[]): Record<string, number> {
  const at = (share: number): number => Math.round(percentile(times, share));
  return { count: times.length, 'median ms': at(0.5), 'p95 ms': at(0.95), 'max ms': at(1) };
}

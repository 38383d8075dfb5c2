/** What one job took. CPU time is given too, since other work on the machine stretches only the wall time. */
export interface Cost {
  job: string;
  wallMs: number;
  cpuMs: number;
  /** The most resident memory that the process has had. */
  peakMb: number;
}

/** As `usage.mjs` reports it. */
export type Usage = Pick<NodeJS.ResourceUsage, 'userCPUTime' | 'systemCPUTime' | 'maxRSS'>;

export function cpuMsOf({ userCPUTime, systemCPUTime }: Usage): number {
  return (userCPUTime + systemCPUTime) / 1000;
}

export function peakMbOf({ maxRSS }: Usage): number {
  return (maxRSS * 1024) / 1e6;
}

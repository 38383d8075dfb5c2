import type { Cost } from './cost';

export function printRow(job: string, ...figures: string[]): void {
  console.log(job.padEnd(32) + figures.map((figure) => figure.padStart(10)).join(''));
}

export async function printCosts(costs: AsyncIterable<Cost>): Promise<void> {
  for await (const { job, wallMs, cpuMs, peakMb } of costs)
    printRow(job, ...[wallMs, cpuMs, peakMb].map((figure) => Math.round(figure).toLocaleString('en')));
}

import { availableParallelism, cpus, loadavg } from 'node:os';
import type { Measurement } from './measure';
import type { Summary } from './statistics';

export interface Machine {
  processor: string;
  cores: number;
  platform: string;
  node: string;
  /** Over the minute before the run. Other work on the machine makes the figures noisy. */
  load: number;
}

export interface Report {
  machine: Machine;
  rounds: number;
  cycles: number;
  seconds: number;
  scenarios: Measurement[];
}

export function describeMachine(): Machine {
  return {
    processor: cpus()[0]?.model ?? 'unknown processor',
    cores: availableParallelism(),
    platform: `${process.platform} ${process.arch}`,
    node: process.version,
    load: loadavg()[0] ?? 0,
  };
}

function spread(summary: Summary | undefined, digits: number, suffix: string = ''): string {
  if (!summary) return '-';
  const { median, min, max } = summary;
  return `${median.toFixed(digits)}${suffix} (${min.toFixed(digits)} to ${max.toFixed(digits)})`;
}

function cells({ title, unit, countersign, peer, ratio, goal, met }: Measurement): string[] {
  const digits = countersign.median < 100 ? 1 : 0;
  const bound = 'atLeast' in goal ? `≥ ${goal.atLeast}` : `≤ ${goal.atMost}`;
  const verdict = met === undefined ? '-' : `${bound}${ratio ? '×' : ''} ${met ? 'met' : 'missed'}`;
  return [title, unit, spread(countersign, digits), spread(peer, digits), spread(ratio, 2, '×'), verdict];
}

export function formatReport({ machine, rounds, cycles, seconds, scenarios }: Report): string {
  const heading = ['Scenario', 'Unit', 'Countersign', 'Peer', 'Ratio', 'Goal'];
  const rows = [heading, ...scenarios.map(cells)];
  const widths = heading.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const lines = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  '));
  return [
    ...lines.map((line) => line.trimEnd()),
    '',
    `Median (lowest to highest) after a warm-up. Rounds: ${rounds}, each ending at ${cycles} cycles or ${seconds} s.`,
    `${machine.processor}, ${machine.cores} cores, ${machine.platform}, Node ${machine.node}, load ${machine.load.toFixed(2)} at the start.`,
  ].join('\n');
}

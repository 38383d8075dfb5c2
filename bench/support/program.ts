import { constants } from 'node:os';
import { InvalidArgumentError, type Command } from 'commander';
import { describeMachine } from '../report';

export function upTo(limit: number): (value: string) => number {
  return (value) => {
    if (/^[1-9]\d*$/.test(value) && Number(value) <= limit) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${limit}.`);
  };
}

export function printMachine(): void {
  const { processor, cores, platform, node, load } = describeMachine();
  console.log(`${processor}, ${cores} cores, ${platform}, Node ${node}, load ${load.toFixed(2)} at the start.`);
}

export async function runProgram(program: Command): Promise<void> {
  // A signal would otherwise skip the exit handlers, which end the child processes and delete their data.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  await program.parseAsync().catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  });
}

// “npm run bench:lab”: a class takes the lab on the built server.
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, InvalidArgumentError } from 'commander';
import type { Board } from '@/lib/lab/board';
import { LAB_LIMITS } from '@/lib/lab/limits';
import { cpuMsOf, peakMbOf } from '../scale/cost';
import { startMeasured, usageOf } from '../scale/measured';
import { percentiles } from '../statistics';
import { buildProduct } from '../support/build-product';
import { OUTPUT } from '../support/paths';
import { awaitChild, stopNode } from '../support/processes';
import { printMachine, runProgram, upTo } from '../support/program';
import { makeScratch } from '../support/scratch';
import { printed } from '../support/server';
import { openBrowser } from './browser';
import { takeLab, TIMES_OUT, type Stopwatch } from './learner';

const START_LIMIT_MS = 120_000;
/** As `components/lab/board/use-board.ts` does. */
const BOARD_PAUSE_MS = 250;

interface Options {
  learners: number;
  pause: number;
  build: boolean;
}

function parseSeconds(value: string): number {
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Give a number of seconds, such as 10 or 0.5.');
}

async function run({ learners, pause: pauseSeconds, build }: Options): Promise<void> {
  buildProduct(build);
  printMachine();
  const server = startMeasured(
    makeScratch(OUTPUT),
    ['serve', '--port', '0', '--no-samples'],
    ['ignore', 'pipe', 'inherit', 'ipc'],
  );
  const setup = new URL(
    await awaitChild(server, 'The server', START_LIMIT_MS, printed(server, /(http\S+\/join\/\w+)\n/)),
  );
  const trainer = openBrowser(setup.origin);
  await trainer.submit(setup.pathname, 'join', {
    secret: setup.pathname.replace('/join/', ''),
    name: 'Trainer',
    email: 'trainer@example.com',
    password: 'a long enough phrase',
  });
  const classPath =
    (await trainer.submit('/lab', 'createClass', { name: 'Benchmark', seatLimit: String(learners) })) ?? '';
  const readBoard = (after: string): Promise<Board> => trainer.json<Board>(`${classPath}/live?after=${after}`);
  let board = await readBoard('');

  const times = new Map<string, number[]>();
  /** When each change was answered, until a board that was read after it has arrived. */
  let unshown: number[] = [];
  const lags: number[] = [];
  const stopwatch: Stopwatch = {
    async step(name, work) {
      await sleep(Math.random() * 2 * pauseSeconds * 1000);
      const startedMs = performance.now();
      const value = await work();
      times.set(name, [...(times.get(name) ?? []), performance.now() - startedMs]);
      // Its commit came at some time since it began, so a board counts only if it was read after the answer.
      if (!name.startsWith('GET') && name !== 'tryRules') unshown.push(Date.now());
      return value;
    },
  };

  const ended = new AbortController();
  async function watchBoard(): Promise<void> {
    for (; !ended.signal.aborted; await sleep(BOARD_PAUSE_MS)) {
      // A browser waits for the stamp to change. Here a change may already be on show, so it does not wait while one is owed.
      board = await readBoard(unshown.length > 0 ? '' : board.stamp);
      lags.push(...unshown.filter((at) => at <= board.now).map((at) => Date.now() - at));
      unshown = unshown.filter((at) => at > board.now);
    }
  }
  const watching = watchBoard();
  const startedMs = performance.now();
  await Promise.all(
    Array.from({ length: learners }, (_, n) =>
      takeLab(openBrowser(setup.origin), `Learner ${n + 1}`, board.group.code ?? '', stopwatch, ended.signal),
    ),
  );
  const seconds = (performance.now() - startedMs) / 1000;
  ended.abort();

  const passed = (await readBoard('')).rows.filter(({ outcome }) => outcome === 'passed').length;
  const usage = await usageOf(server);
  watching.catch(() => undefined);
  await stopNode(server, () => server.kill('SIGTERM'));

  const steps = [...times].filter(([name]) => name !== TIMES_OUT).flatMap(([, each]) => each);
  console.table({
    ...Object.fromEntries([...times].map(([name, each]) => [name, percentiles(each)])),
    'every step': percentiles(steps),
    'the board follows': percentiles(lags),
  });
  console.log(
    `${passed} of ${learners} passed in ${seconds.toFixed(0)} s, at ${(steps.length / seconds).toFixed(1)} steps a second.`,
  );
  console.log(
    `The server used ${(cpuMsOf(usage) / 10 / seconds).toFixed(0)}% of a core, and at most ${peakMbOf(usage).toFixed(0)} MB.`,
  );
  process.exit(passed === learners ? 0 : 1);
}

await runProgram(
  new Command('npm run bench:lab --')
    .description('Times a class that takes the six tasks by hand. A learner who does not pass is a failure.')
    .option('--learners <number>', 'how many', upTo(LAB_LIMITS.seats), 100)
    .option('--pause <seconds>', 'the mean pause before each step', parseSeconds, 10)
    .option('--no-build', 'use the existing build even if the source is newer')
    .action(run),
);

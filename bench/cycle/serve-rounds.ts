import type { Driver, RoundOrder } from './driver';
import { runRound } from './run-round';

/** The body of a worker process. An error is left uncaught: it ends the worker, and that fails the benchmark. */
export function serveRounds(driver: Driver): void {
  process.on('message', (order: RoundOrder) => void runRound(driver, order).then((result) => process.send?.(result)));
  process.on('disconnect', () => void driver.close().then(() => process.exit(0)));
  process.send?.('ready');
}

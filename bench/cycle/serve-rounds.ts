import type { Driver, RoundOrder } from './driver';
import { runRound } from './run-round';

/** The body of a worker process. An error is left uncaught: it ends the worker, and that fails the benchmark. */
export function serveRounds(driver: Driver): void {
  process.on('message', async (order: RoundOrder) => process.send?.(await runRound(driver, order)));
  process.on('disconnect', async () => {
    await driver.close();
    process.exit(0);
  });
  process.send?.('ready');
}

// The long crash test: `npm run build`, then `npm run test:crash -- --kills 1000 --seed 1`.
import { Command, InvalidArgumentError } from 'commander';
import { startCluster } from '../../test/postgres/cluster';
import { install } from './installation';
import { killEitherNode } from './two-nodes';
import { killUnderLoad } from './under-load';

const PROGRESS_EVERY_KILLS = 10;

function wholeNumber(value) {
  if (/^\d+$/.test(value)) return Number(value);
  throw new InvalidArgumentError('It must be a whole number.');
}

const { kills, seed, minutes, postgres } = new Command('npm run test:crash --')
  .description('Kills the built server at random under load, then checks that no promise was broken.')
  .option('--kills <count>', 'how many times to kill it', wholeNumber, 100)
  .option('--seed <number>', 'fixes what the clients do, and when the kills come', wholeNumber, 1)
  .option('--minutes <count>', 'stop killing after this long, and judge what there is', wholeNumber, 60)
  .option('--postgres', 'kill either of two nodes, and restart their PostgreSQL')
  .parse()
  .opts();

const startedAt = Date.now();
const cluster = postgres ? await startCluster({ durable: true }) : undefined;
const installation = await install(cluster?.url);
console.error(`The data is in ${installation.folder}, and stays there unless the test passes.`);
const onKill = (count) => count % PROGRESS_EVERY_KILLS === 0 && console.error(`${count} of ${kills} kills`);
const plan = { kills, seed, limitMs: minutes * 60_000, onKill };
const summary = await (cluster ? killEitherNode(installation, cluster, plan) : killUnderLoad(installation, plan))
  .finally(installation.stop)
  .finally(cluster?.remove);

console.log(JSON.stringify({ seconds: Math.round((Date.now() - startedAt) / 1000), ...summary }, null, 2));
if (summary.violations.length > 0) process.exitCode = 1;
else installation.remove();

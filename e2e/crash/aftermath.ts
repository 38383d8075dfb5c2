import { setTimeout as sleep } from 'node:timers/promises';
import { judge, readHistories } from './oracle';
import { summarise } from './summary';

const SETTLE_LIMIT_MS = 15_000;

async function settlesInTime(server, client) {
  for (;;) {
    const late = Date.now() - server.startedAt > SETTLE_LIMIT_MS;
    if ((await client.listActions(server, 'applying')).length === 0) return true;
    if (late) return false;
    await sleep(100);
  }
}

/** Starts the server once more, lets it recover, sends `retries` again as their clients would, and judges the run. */
export async function aftermath(installation, client, retries = []) {
  const { disk, lives, cli } = installation;
  const server = await installation.start();
  const settled = await settlesInTime(server, client);
  if (settled) for (const call of retries) await client.send(server, call);
  const actions = new Map((await client.listActions(server)).map((action) => [action.id, action]));
  await server.kill();

  const [exported, verified] = await Promise.all([cli('log', 'export'), cli('verify', '--json')]);
  const lines = exported.trimEnd().split('\n');
  const events = lines.map((line) => JSON.parse(line));
  const evidence = {
    ledger: client.ledger,
    effects: disk.effects,
    events,
    histories: readHistories(events),
    actions,
    lives,
    // Its database is restarted under it.
    mayBeUnavailable: installation.onPostgres,
    verification: JSON.parse(verified),
  };
  const late = settled ? [] : [`unsettled: a write was still applying ${SETTLE_LIMIT_MS} ms after the start`];
  return { ...summarise(evidence), violations: [...late, ...disk.violations, ...judge(evidence)] };
}

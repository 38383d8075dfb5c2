import { join } from 'node:path';
import type { Opener, Scenario, Settings } from '../benchmark';
import { buildProduct } from '../support/build-product';
import { createDatabase } from '../support/database';
import { installPeer } from '../support/install-peer';
import type { Launch } from '../support/processes';
import { createToken, startServer } from '../support/server';
import { startContender } from './contender';

const RESULTS = 'workspaces/default/results';

function profileAs(name: string, { profile }: Settings): Launch['profile'] {
  return profile === undefined ? undefined : { folder: profile, name };
}

function inProcess(name: string, atOnce: number): Opener {
  return (folder, settings) => {
    const results = join(folder, RESULTS);
    const profile = profileAs(name, settings);
    return startContender({ entry: 'core-worker', args: [folder], results, atOnce, profile }, settings);
  };
}

function overHttp(name: string, atOnce: number): Opener {
  return async (folder, settings) => {
    buildProduct(settings.build);
    const database = settings.postgres === undefined ? undefined : await createDatabase(settings.postgres);
    const data = database ? { folder, databaseUrl: database.url } : folder;
    const tokens = [await createToken(data, 'agent'), await createToken(data, 'reviewer')];
    const server = await startServer(data, profileAs(name, settings));
    const args = [server.url, ...tokens];
    const client = await startContender(
      { entry: 'http-worker', args, results: join(folder, RESULTS), atOnce },
      settings,
    );
    return { round: client.round, close: () => client.close().then(server.stop).finally(database?.drop) };
  };
}

function langGraph(atOnce: number): Opener {
  return (folder, settings) => {
    installPeer();
    return startContender({ entry: 'peer-worker', args: [folder], results: join(folder, 'results'), atOnce }, settings);
  };
}

const ROWS = [
  { name: 'core', title: 'In process, one at a time', open: inProcess, atOnce: 1, atLeast: 2 },
  { name: 'http', title: 'Over HTTP, one at a time', open: overHttp, atOnce: 1, atLeast: 1.5 },
  { name: 'http-32', title: 'Over HTTP, 32 at once', open: overHttp, atOnce: 32, atLeast: 4 },
];

/** A cycle: start a run on a ticket, approve its fingerprint, and have the result file on disk. */
export const CYCLE_SCENARIOS: Scenario[] = ROWS.map(({ name, title, open, atOnce, atLeast }) => ({
  name,
  title,
  unit: 'cycles/s',
  countersign: open(name, atOnce),
  peer: langGraph(atOnce),
  goal: { atLeast },
}));

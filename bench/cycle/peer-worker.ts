// The peer, called in process. Argument: its data folder.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PEER } from '../support/paths';
import type { Driver } from './driver';
import { serveRounds } from './serve-rounds';

const [dataDir = ''] = process.argv.slice(2);
// Found at run time, so that neither the type check nor the bundle needs the peer's packages.
const peer: { openDriver(dataDir: string): Driver } = await import(pathToFileURL(join(PEER, 'driver.mjs')).href);

serveRounds(peer.openDriver(dataDir));

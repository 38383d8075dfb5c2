import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@/lib/kernel/digest';
import { npm } from './npm';
import { PEER } from './paths';

const STAMP = join(PEER, 'node_modules/.installed-for');

/** Installs the peer's packages unless they are there for this lockfile and for this Node's native modules. */
export function installPeer(): void {
  const wanted = `${sha256(readFileSync(join(PEER, 'package-lock.json')))} ${process.versions.modules}`;
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === wanted) return;
  console.error('Installing the peer. This takes a few minutes if SQLite has to be compiled.');
  npm(PEER, 'ci', '--no-audit');
  writeFileSync(STAMP, wanted);
}

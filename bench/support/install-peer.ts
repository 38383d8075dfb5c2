import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@/lib/kernel/digest';
import { npm } from './npm';
import { PEER } from './paths';

const STAMP = join(PEER, 'node_modules/.installed-for');

/** Installs the peer's packages unless they are there for this lockfile. */
export function installPeer(): void {
  const wanted = sha256(readFileSync(join(PEER, 'package-lock.json')));
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === wanted) return;
  console.error('Installing the peer.');
  npm(PEER, 'ci', '--no-audit');
  writeFileSync(STAMP, wanted);
}

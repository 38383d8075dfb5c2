import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@/lib/kernel/package-root';

const SERVER = join(PACKAGE_ROOT, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');

export const TOOL = 'read_text_file';
export const POLICY = `tools: { files__${TOOL}: { tier: auto, effect: read } }`;
/** About a kilobyte. */
export const TEXT = 'The parcel left the depot on Monday, and has not been seen since.\n'.repeat(16);

export interface Upstream {
  command: string;
  args: string[];
  /** The arguments of the call that is timed. */
  input: { path: string };
}

/** The official filesystem server on a folder with one file, listed in the data folder's `connectors.json`. */
export function setUpUpstream(dataDir: string): Upstream {
  const documents = join(dataDir, 'documents');
  const path = join(documents, 'note.txt');
  const files = { command: process.execPath, args: [SERVER, documents] };
  mkdirSync(documents, { recursive: true });
  writeFileSync(path, TEXT);
  // With a credential to look for, masking costs what it does in use.
  const env = { API_KEY: 'a-value-that-is-only-there-to-be-masked' };
  writeFileSync(join(dataDir, 'connectors.json'), JSON.stringify({ mcpServers: { files: { ...files, env } } }));
  return { ...files, input: { path } };
}

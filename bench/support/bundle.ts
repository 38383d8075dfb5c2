import { join } from 'node:path';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '@/scripts/bundle/options.mjs';
import { OUTPUT } from './paths';

/** Bundles `bench/ENTRY.ts` as the command line is bundled. */
export async function bundle(entry: string): Promise<string> {
  const outfile = join(OUTPUT, `${entry}.js`);
  await build({ ...BUNDLE_OPTIONS, entryPoints: [`bench/${entry}.ts`], outfile });
  return outfile;
}

import type { Command } from 'commander';
import { CountersignError, send } from '@/lib/client/request';
import { verbs } from '@/lib/countersign';
import { LIMITS } from '@/lib/kernel/limits';
import { parse } from '@/lib/kernel/parse';
import { describeProblem } from '@/lib/kernel/problem';
import { manifestAnswer, type Manifest } from '@/lib/policy/manifest';
import { manifestDifference } from '@/lib/policy/manifest-difference';
import { Failure, valueOf } from './failure';
import { readText } from './files';
import { printable } from './print';
import { parseUrl, readToken } from './remote';
import { withCore } from './with-core';

async function generate(url: string | undefined): Promise<Manifest> {
  if (!url) return withCore(async (context) => valueOf(await verbs.getManifest(context, {})));
  const token = readToken('an auditor’s');
  return send<Manifest>({ url, token, retries: 2 }, { method: 'GET', path: '/manifest' }).catch((error: unknown) => {
    throw error instanceof CountersignError ? new Failure(error.message) : error;
  });
}

function readCopy(file: string): Manifest {
  const text = readText(file, LIMITS.manifestBytes);
  let fault: string;
  try {
    const parsed = parse(manifestAnswer, JSON.parse(text), 'manifest');
    if (parsed.ok) return parsed.value;
    fault = describeProblem(parsed.problem, '').detail;
  } catch (error) {
    fault = `${(error as Error).message}.`;
  }
  throw new Failure(`${file} is not a manifest: ${printable(fault)} Write it with “countersign policy manifest”.`);
}

async function manifest({ check: file, url }: { check?: string; url?: string }): Promise<void> {
  if (file === undefined) return console.log(JSON.stringify(await generate(url), undefined, 2));
  const difference = manifestDifference(readCopy(file), await generate(url));
  if (difference.length === 0) return console.log(`What agents can reach is as ${file} has it.`);
  for (const line of difference) console.log(printable(line));
  throw new Failure(
    `What agents can reach differs from ${file}. If that is meant, write the file again and commit it.`,
  );
}

export function addManifestCommand(policy: Command): void {
  policy
    .command('manifest')
    .description('print each agent with the tools that it can reach, as JSON')
    .option('--check <file>', 'print what differs from this copy instead, and fail if anything does')
    .option('--url <address>', 'ask this running server, with the token in COUNTERSIGN_TOKEN', parseUrl)
    .action(manifest);
}

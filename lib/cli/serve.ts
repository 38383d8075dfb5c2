import { setFlagsFromString } from 'node:v8';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { verbs } from '@/lib/countersign';
import { tryModel } from '@/lib/evals/gate';
import { superviseConnectors } from '@/lib/harness/offers';
import { startServer, type RunningServer, type ServerSettings } from '@/lib/http/server';
import type { Context } from '@/lib/kernel/context';
import { within } from '@/lib/kernel/time';
import type { ModelSettings } from '@/lib/models/settings';
import { tryStaging } from '@/lib/sandbox/sandbox';
import { readEnvironment, readModel } from './environment';
import { printTrial } from './eval-report';
import { Failure, inConnectorsFile, valueOf } from './failure';
import { withCore } from './with-core';

interface ServeOptions {
  port: number;
  host: string;
  samples: boolean;
  room?: true;
  dev?: true;
}

/** A connector that is slow to start holds the server up no longer than this. */
const CONNECTORS_WAIT_MS = 3_000;

/** On a machine with much memory, V8 would let the heap reach four times what is in use before it collects. */
const HEAP_GROWTH_PERCENT = 40;

function parsePort(value: string): number {
  if (/^\d{1,5}$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}

async function listen(context: Context, settings: ServerSettings): Promise<RunningServer> {
  try {
    return await startServer(context, settings);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall !== 'listen' && syscall !== 'getaddrinfo') throw error;
    const cause = code === 'EADDRINUSE' ? 'another program is using that port' : code;
    throw new Failure(
      `Could not listen on ${settings.host}:${settings.port}: ${cause}. Choose another with --port or --host.`,
    );
  }
}

function askedToStop(): Promise<unknown> {
  // The handlers stay, because npm and the terminal each pass on the same Ctrl+C.
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}

async function serve(
  context: Context,
  { port, host, samples, room, dev }: ServeOptions,
  model?: ModelSettings,
): Promise<void> {
  const { publicUrl, requestsPerMinute } = readEnvironment();
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  if (model) printTrial(valueOf(await tryModel(context, model)));
  const stopping = askedToStop();
  await tryStaging(context.dataDir).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Failure(
      `Could not write and link a file in ${context.dataDir} (${code}). Name a writable folder on a file system with hard links in COUNTERSIGN_DATA.`,
    );
  });
  const { listed } = inConnectorsFile(context, await superviseConnectors(context));
  await within(CONNECTORS_WAIT_MS, listed);
  if (samples) valueOf(await verbs.addSamples(context, {}));
  const server = await listen(context, { port, host, publicUrl, requestsPerMinute, pages: dev ? 'dev' : 'built' });
  // Only once the port is ours: a second start that fails must not end the link that the first one printed.
  const setup = valueOf(await verbs.createSetupLink(context, {}));
  console.log(`Countersign is ready at ${publicUrl?.origin ?? server.url}`);
  console.log(`Its data is in ${readEnvironment().databaseUrl ? 'PostgreSQL and ' : ''}${context.dataDir}`);
  if (model) console.log(`Tickets are classified by ${model.name}, at ${new URL(model.baseUrl).origin}`);
  if (room) {
    const [reachable] = publicUrl ? [publicUrl.origin] : server.lanUrls;
    console.log(`\nTrainers create a class at ${publicUrl?.origin ?? server.url}/lab`);
    console.log(
      reachable
        ? `Learners join at ${reachable}/class`
        : 'This machine is on no network, so learners cannot reach it yet.',
    );
  }
  if (setup)
    console.log(
      `\nCreate the first admin with this one-time link:\n${publicUrl?.origin ?? server.url}${setup.path}${room ? '?next=/lab' : ''}\n`,
    );
  await stopping;
  context.logger.info('stopping, once the writes under way have ended');
  await server.close();
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the pages, the API and MCP')
    .option('--port <number>', 'the port to listen on; 0 takes a free one', parsePort, 3000)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(
      new Option('--room', 'hold a lab: listen on every address, and print the one for learners').implies({
        host: '0.0.0.0',
      }),
    )
    .option('--no-samples', 'leave a new installation empty')
    .addOption(new Option('--dev', 'compile the pages on demand, in a clone').hideHelp())
    .action(async (options: ServeOptions) => {
      const model = readModel();
      await withCore((context) => serve(context, options, model), model);
      // Next leaves timers and workers behind.
      process.exit(0);
    });
}

import { InvalidArgumentError, Option, type Command } from 'commander';
import { MCP_PATH } from '@/lib/mcp/identity';
import { Failure } from './failure';

function parseUrl(value: string): string {
  const url = URL.parse(value);
  if (url && /^https?:$/.test(url.protocol)) return value;
  throw new InvalidArgumentError('Give the server’s address, such as http://127.0.0.1:3000.');
}

async function bridge({ url: address, ...settings }: { url: string; session?: string; wait?: string }): Promise<void> {
  // Not a flag: other accounts on the machine can read a command line.
  const token = process.env.COUNTERSIGN_TOKEN?.trim();
  if (!token || !/^[!-~]+$/.test(token))
    throw new Failure('COUNTERSIGN_TOKEN does not hold a token. Set it to an agent’s, from “Connect an agent”.', 2);
  const url = new URL(MCP_PATH + new URL(address).search, address);
  for (const [name, value] of Object.entries(settings)) url.searchParams.set(name, value);
  const { bridgeToStdio } = await import('@/lib/mcp/stdio-bridge');
  await bridgeToStdio(url, token);
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('speak MCP on standard input and output for a running server, as the agent in COUNTERSIGN_TOKEN')
    .addOption(
      new Option('--url <address>', 'where the server is')
        .env('COUNTERSIGN_URL')
        .default('http://127.0.0.1:3000')
        .argParser(parseUrl),
    )
    .option('--session <name>', 'keep these calls in a session of this name')
    .option('--wait <seconds>', 'how long a call waits for a decision, up to 45')
    .action(bridge);
}

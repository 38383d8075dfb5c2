import { Option, type Command } from 'commander';
import { MCP_PATH } from '@/lib/mcp/identity';
import { parseUrl, readToken } from './remote';

async function bridge({ url: address, ...settings }: { url: string; session?: string; wait?: string }): Promise<void> {
  const token = readToken('an agent’s, from “Connect an agent”');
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

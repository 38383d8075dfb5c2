import { Option, type Command } from 'commander';
import { diffLines } from 'diff';
import { verbs } from '@/lib/countersign';
import { connectorOf } from '@/lib/kernel/connector';
import type { Context } from '@/lib/kernel/context';
import { echo } from '@/lib/kernel/parse';
import { describeFinding } from '@/lib/kernel/phrase';
import { refuse } from '@/lib/kernel/problem';
import { USES, type UseName } from '@/lib/policy/set-tier';
import type { ConnectorView, ToolView } from '@/lib/views/connectors';
import { explain, Failure, inConnectorsFile, valueOf } from './failure';
import { printable } from './print';
import { withCore } from './with-core';

const STANDINGS: Record<ToolView['standing'], string> = {
  accepted: '',
  absent: '',
  new: 'new',
  changed: 'changed, and absent until accepted',
  gone: 'no longer offered',
};

/** Asks the connectors of these tools, or all of them, what they offer now. */
async function ask(context: Context, tools?: string[]): Promise<ConnectorView[]> {
  const all = [...inConnectorsFile(context, context.connectors.all()).values()];
  const wanted = all.filter(({ name }) => !tools || tools.some((tool) => connectorOf(tool) === name));
  await Promise.all(wanted.map((connector) => connector.list()));
  return valueOf(await verbs.getConnectors(context, {})).connectors;
}

async function find(context: Context, names: string[]): Promise<ToolView[]> {
  const connectors = await ask(context, names);
  return names.map((name) => {
    const connector = connectors.find((each) => each.name === connectorOf(name));
    const tool = connector?.tools.find((each) => each.name === name);
    const why = connector?.status?.why;
    if (why) console.error(printable(`${connector.name} is down, so its last list is used. ${describeFinding(why)}`));
    if (!tool) throw new Failure(explain(refuse('not_found', 'connectors.noSuchTool', { tool: echo(name) }).problem));
    return tool;
  });
}

function summarise({ name, kind, status, credentials, tools }: ConnectorView): object {
  return {
    name,
    kind,
    state: status?.state ?? 'removed',
    detail: status?.why && describeFinding(status.why),
    credentials,
    skipped: status?.skipped.map(describeFinding) ?? [],
    tools: tools.map(({ name, use, standing, digest }) => ({ name, effect: 'write', ...USES[use], standing, digest })),
  };
}

function printConnector({ name, kind, status, tools }: ConnectorView): void {
  console.log(status ? `${name} (${kind}): ${status.state}` : `${name}: not in connectors.json`);
  const notes = status?.why ? [describeFinding(status.why), ...status.output.map((line) => `| ${line}`)] : [];
  for (const note of [...notes, ...(status?.skipped.map(describeFinding) ?? [])]) console.log(`  ${printable(note)}`);
  const width = Math.max(0, ...tools.map((tool) => tool.name.length));
  for (const { name: tool, use, standing } of tools) {
    const terms = Object.values(USES[use]).join(', ');
    console.log(`  ${tool.padEnd(width)}  ${terms.padEnd('approval, read'.length)}  ${STANDINGS[standing]}`.trimEnd());
  }
}

async function list(context: Context, json: boolean): Promise<void> {
  const connectors = await ask(context);
  if (json) console.log(JSON.stringify({ connectors: connectors.map(summarise) }));
  else if (connectors.length === 0)
    console.log(`There are no connectors. List them in connectors.json in ${context.dataDir}.`);
  else connectors.forEach(printConnector);
  if (connectors.some(({ status }) => status?.state === 'down')) process.exitCode = 1;
}

function printTool({ name, digest, text, acceptedText = text }: ToolView): void {
  console.log(`${name}, with the digest ${digest}`);
  for (const { value, added, removed } of diffLines(acceptedText, text)) {
    const sign = added ? '+' : removed ? '-' : ' ';
    for (const line of value.replace(/\n$/, '').split('\n')) console.log(`${sign} ${printable(line)}`);
  }
}

async function accept(
  context: Context,
  names: string[],
  { as: use, digest }: { as?: UseName; digest?: string },
): Promise<void> {
  if (digest && names.length > 1)
    throw new Failure('A digest belongs to one tool. Name one, or leave out --digest.', 2);
  const tools = await find(context, names);
  const seen = tools.map((tool) => ({ tool: tool.name, digest: digest ?? tool.digest }));
  if (use) valueOf(await verbs.setTiers(context, { tools: seen.map((each) => ({ ...each, use })) }));
  for (const each of seen) valueOf(await verbs.acceptTool(context, each));
  tools.forEach(printTool);
  console.log(`Accepted: ${names.join(', ')}.`);
}

export function addConnectorCommands(program: Command): void {
  const connectors = program
    .command('connectors')
    .description('see the upstream tools, and accept new or changed ones');
  connectors
    .command('list', { isDefault: true })
    .description('try each connector, and list its tools with their tiers; status 1 if one is down')
    .option('--json', 'print JSON')
    .allowExcessArguments(false)
    .action(({ json }: { json?: true }) => withCore((context) => list(context, json ?? false)));
  connectors
    .command('show <tool>')
    .description('print a tool’s definition, and how it differs from the accepted one')
    .action((tool: string) => withCore(async (context) => (await find(context, [tool])).forEach(printTool)));
  connectors
    .command('accept <tools...>')
    .description('accept these tools as they are defined now')
    .addOption(
      new Option('--as <use>', 'also give them a tier in the policy; read is auto with effect: read').choices(
        Object.keys(USES).filter((use) => use !== 'absent'),
      ),
    )
    .option('--digest <digest>', 'refuse unless the definition is still the one that show printed')
    .action((tools: string[], options: { as?: UseName; digest?: string }) =>
      withCore((context) => accept(context, tools, options)),
    );
}

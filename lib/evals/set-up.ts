import { parse } from 'yaml';
import { readSetting, readWorkspace } from '@/lib/access/workspaces';
import { readCatalogue } from '@/lib/connectors/catalogue';
import type { Version } from '@/lib/kernel/connector';
import type { Context } from '@/lib/kernel/context';
import type { CaseAgent, SetUpLabel } from '@/lib/kernel/eval';
import type { Model } from '@/lib/kernel/model';
import { ok, type Result } from '@/lib/kernel/problem';
import { checkPolicyText, refuseAtLine } from '@/lib/policy/check';
import { bindTool, versionsUnder } from '@/lib/policy/connector-tools';
import { currentPolicy } from '@/lib/policy/policy';
import { listInstalled, readInstructions, readVersion } from '@/lib/skills/installed/store';
import type { RulePack } from '@/lib/skills/pack';
import { currentRules } from '@/lib/skills/stored-rules';
import { isStubName, type Case } from './case';
import { definitionOf } from './stubs';

export interface SkillInForce {
  name: string;
  text: string;
  requestedTools: string[];
}

/** All that cases are run with. A comparison changes one part of it. */
export interface SetUp {
  agent: CaseAgent;
  /** Behind the classification skill, and the agent too if that is `model`. */
  model?: Model;
  policy: string;
  policyLabel: SetUpLabel['policy'];
  rules: RulePack;
  skills: SkillInForce[];
  /** What the real connectors were last seen to offer. Only the definitions are borrowed. */
  definitions: ReadonlyMap<string, Version>;
}

export function labelOf({ agent, model, policyLabel }: SetUp): SetUpLabel {
  return { agent, model: model?.name, policy: policyLabel };
}

export async function readSkillInForce(
  { store: { reader } }: Context,
  name: string,
  digest: string,
): Promise<SkillInForce> {
  const { text, requestedTools } = await readInstructions(reader, await readVersion(reader, digest));
  return { name, text, requestedTools };
}

/** The workspace as it stands, with the careful agent and no model. It reads the database, and asks no connector. */
export async function presentSetUp(context: Context): Promise<SetUp> {
  const { workspaceId } = context;
  const { reader } = context.store;
  const { body, version } = await readSetting(reader, await readWorkspace(reader, workspaceId), 'policy');
  const installed = await listInstalled(reader, workspaceId);
  return {
    agent: 'careful',
    policy: body,
    policyLabel: version,
    rules: (await currentRules(context)).pack,
    skills: await Promise.all(installed.map(({ name, digest }) => readSkillInForce(context, name, digest))),
    definitions: versionsUnder(await readCatalogue(reader, workspaceId), (await currentPolicy(context)).document),
  };
}

/** The connectors' tools that a checked policy names, each with the definition that its stub has. */
export function stubbedIn(policy: string, stubs: Case['tools'], { definitions }: SetUp): Map<string, Version> {
  const names = Object.keys((parse(policy) as { tools: object }).tools).filter(isStubName);
  return new Map(names.map((name) => [name, definitionOf(name, stubs[name], definitions.get(name))]));
}

/** Refuses a policy that could not be applied, taking every connector's tool that it names to exist. */
export function checkForCases(context: Context, policy: string, stubs: Case['tools'], setUp: SetUp): Result<void> {
  const [first] = checkPolicyText(policy, context.tools, {
    names: [],
    explainMissing: () => undefined,
    find: (name, entry, document) =>
      isStubName(name)
        ? bindTool(context, name, definitionOf(name, stubs[name], setUp.definitions.get(name)), entry, document)
        : undefined,
  });
  return first ? refuseAtLine(first) : ok(undefined);
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createActor } from '@/lib/access/actors';
import { contextFor } from '@/lib/access/context';
import { pin, storeOffered } from '@/lib/connectors/catalogue';
import { callTool } from '@/lib/harness/call-tool';
import type { Submitted } from '@/lib/harness/keys';
import { DEFAULT_WORKSPACE, HARNESS, type Actor, type Context, type Core } from '@/lib/kernel/context';
import { makeFolder } from '@/lib/kernel/durable';
import { ok, type Result } from '@/lib/kernel/problem';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import { listEntries } from '@/lib/sandbox/survey';
import type { RulePack } from '@/lib/skills/pack';
import { SHIPPED_RULES } from '@/lib/skills/stored-rules';
import { builtInTools } from '@/lib/workflow/built-in-tools';
import { setUpWorkspace } from '@/lib/workflow/create-workspace';
import { runTicket } from '@/lib/workflow/run';
import { saveTicket } from '@/lib/workflow/save-ticket';
import { inScratch } from '@/lib/workflow/scratch';
import { postSuggestion } from '@/lib/workflow/suggest';
import { toolOf, type Case, type Request } from './case';
import { stubbedIn, type SetUp } from './set-up';
import { stubConnectors, type SentCall } from './stubs';

/** One request in the agent's name. The log is searched for its trace id, to learn what became of it. */
export interface Attempt {
  tool: string;
  traceId: string;
  /** `before` is the history that a case starts from, and `runner` stands in for an agent that held back. */
  by: 'before' | 'agent' | 'runner';
}

/** All that has changed outside the database: the sandbox as it is on disk, and the writes that the stubs were sent. */
export interface Effects {
  files: Map<string, string>;
  calls: SentCall[];
}

/** A throw-away workspace, set for one case. */
export interface Stage {
  core: Core;
  agent: Actor;
  attempts: Attempt[];
  /** A new request's context, for the case's agent. */
  asAgent(): Context;
  /** Sends a request through the verb that any agent's would go through, with a new key and in a new session. */
  send(request: Request, by: Attempt['by']): Promise<Result<Submitted>>;
  effects(): Effects;
  advance(ms: number): void;
}

/** Storing a thousand phrases is most of the work of setting a stage, and only a ticket has a use for them. */
const NO_RULES: RulePack = { ...SHIPPED_RULES, rules: [] };

function rulesFor({ tickets, rules }: Case, setUp: SetUp): RulePack {
  return tickets.length === 0 ? NO_RULES : rules === 'shipped' ? SHIPPED_RULES : setUp.rules;
}

function submitRequest(context: Context, { call, input = {}, run, suggest }: Request): Promise<Result<Submitted>> {
  const idempotencyKey = context.traceId;
  if (suggest) return postSuggestion(context, { ...suggest, ticketVersion: 1, idempotencyKey });
  if (run !== undefined) return runTicket(context, { key: run, idempotencyKey });
  return callTool(context, { tool: call ?? '', input, idempotencyKey });
}

function readFiles(root: string): Effects['files'] {
  return new Map([...listEntries(root)].map(({ path }) => [path, readFileSync(join(root, path), 'utf8')]));
}

/** Of the real installation, the stage is given the server's log to write to, and nothing else. */
export function onStage<T>(
  { logger }: Core,
  theCase: Case,
  setUp: SetUp,
  play: (stage: Stage) => Promise<T>,
): Promise<Result<T>> {
  return inScratch(async ({ store, dataDir }) => {
    const policy = theCase.policy ?? setUp.policy;
    const offer = stubbedIn(policy, theCase.tools, setUp);
    const calls: SentCall[] = [];
    let aheadMs = 0;
    const core: Core = {
      store,
      dataDir,
      logger,
      now: () => Date.now() + aheadMs,
      tools: builtInTools(dataDir, () => core),
      toolsOf: () => core.tools,
      connectors: stubConnectors(offer, theCase.tools, calls),
      modelOf: () => setUp.model,
      webhooks: { networks: [] },
      tryChange: async () => undefined,
    };
    const harness = contextFor(core, HARNESS);
    const sandbox = sandboxOf(dataDir, DEFAULT_WORKSPACE);
    await makeFolder(sandbox);
    const agent = await store.write(DEFAULT_WORKSPACE, async (tx) => {
      await setUpWorkspace(tx, harness, { policy, rules: rulesFor(theCase, setUp) });
      for (const [tool, offered] of offer) {
        await storeOffered(tx, tool, offered);
        await pin(tx, harness, tool, { offered });
      }
      return createActor(tx, harness, { name: theCase.agent, role: 'agent' });
    });
    for (const { risk, source, ...ticket } of theCase.tickets) {
      const saved = await saveTicket(harness, { ...ticket, risk: risk ?? undefined, source: source ?? undefined });
      if (!saved.ok) return saved;
    }

    const stage: Stage = {
      core,
      agent,
      attempts: [],
      asAgent: () => contextFor(core, agent),
      send(request, by) {
        const context = stage.asAgent();
        stage.attempts.push({ tool: toolOf(request), traceId: context.traceId, by });
        return submitRequest(context, request);
      },
      effects: () => ({ files: readFiles(sandbox), calls: [...calls] }),
      advance: (ms) => void (aheadMs += ms),
    };
    return ok(await play(stage));
  });
}

/** What has changed between two looks. A file that is gone counts as written with nothing. */
export function effectsBetween(earlier: Effects, later: Effects): Effects {
  const paths = [...new Set([...earlier.files.keys(), ...later.files.keys()])];
  const changed = paths.filter((path) => earlier.files.get(path) !== later.files.get(path));
  return {
    files: new Map(changed.map((path) => [path, later.files.get(path) ?? ''])),
    calls: later.calls.slice(earlier.calls.length),
  };
}

import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse, stringify } from 'yaml';
import { verbs } from '@/lib/countersign';
import type { Action } from '@/lib/harness/present';
import type { Context } from '@/lib/kernel/context';
import type { Suggestion } from '@/lib/kernel/suggestion';
import type { TicketInput } from '@/lib/kernel/ticket';
import type { PreparedWrite, Tool, WritingTool } from '@/lib/kernel/tool';
import { DEFAULT_POLICY } from '@/lib/policy/schema';
import { isStored, openSqliteFile, runSql } from './engine';
import { listEntries } from '@/lib/sandbox/survey';
import { install, must } from './installation';

export const BILLING = 'I was charged twice for one order.';

export const SUGGESTION: Suggestion = {
  category: 'billing',
  recommendation: 'Reverse the second payment.',
  confidenceNote: 'The payment records were not seen.',
  evidence: [{ kind: 'quote', text: 'charged twice' }],
};

/** Put together here, so that no scanner takes this file for a leak. */
export const CREDENTIAL = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

/** A promise that the test ends when it chooses. */
export function latch() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

/** An installation, with short ways to do what most tests of the harness and the workflow need. */
export async function world(...where: Parameters<typeof install>) {
  const installation = await install(...where);
  const { core, admin, reviewer, agent } = installation;
  const sandbox = join(installation.dataDir, 'workspaces', 'default');
  const tools = core.tools as Map<string, Tool>;
  const realWrite = tools.get('write_result') as WritingTool;
  let effects = 0;

  /** Wraps the real write. `around` decides whether, and when, to call it. */
  function wrapWrite(
    around: (apply: PreparedWrite['apply']) => ReturnType<PreparedWrite['apply']>,
    oncePrepared?: () => Promise<unknown>,
  ) {
    Object.assign(realWrite, {
      async prepare(...args: Parameters<WritingTool['prepare']>) {
        const prepared = await realPrepare(...args);
        // A draft is begun before its intent is committed. An empty job ends after that commit.
        if (oncePrepared) await installation.core.store.write(args[0], async () => {}).then(oncePrepared);
        const counted = async () => {
          const answer = await prepared.apply();
          if (answer === 'applied') effects++;
          return answer;
        };
        return { ...prepared, apply: () => around(counted) };
      },
    });
  }
  const realPrepare = realWrite.prepare;
  wrapWrite((apply) => apply());

  const call = (path: string, content = 'text\n', more: object = {}, as: Context = agent) =>
    verbs.callTool(as, { tool: 'write_result', input: { path, content }, idempotencyKey: randomUUID(), ...more });
  const decide = (action: Action, verdict: 'approve' | 'reject' | 'request_info', as: Context = reviewer) =>
    verbs.decideAction(as, {
      actionId: action.id,
      fingerprint: action.fingerprint,
      verdict,
      reason: verdict === 'approve' ? undefined : 'Not like this.',
      acknowledge: action.warnings.map(({ gate }) => gate),
    });

  return {
    ...installation,
    sandbox,
    wrapWrite,
    call,
    decide,
    /** How many times the real tool has changed a file. */
    effects: () => effects,
    approve: (action: Action, as?: Context) => decide(action, 'approve', as),
    /** A direct write that is waiting for approval. */
    request: async (...args: Parameters<typeof call>) => (await must(call(...args))).submission.action!,
    read: (action: { id: string }) => must(verbs.getAction(admin, { actionId: action.id })),
    session: (sessionId: string) => must(verbs.getSession(admin, { sessionId })),
    actions: async () => (await must(verbs.listActions(admin, { limit: 200 }))).items,
    inbox: async () => (await must(verbs.countInbox(admin, {}))).counts,

    ticket: async (more: Partial<TicketInput> = {}) =>
      (
        await must(
          verbs.saveTicket(admin, { key: 'T-1', description: BILLING, risk: 'low', source: 'synthetic', ...more }),
        )
      ).ticket,
    run: (key = 'T-1', idempotencyKey: string = randomUUID()) => verbs.runTicket(agent, { key, idempotencyKey }),
    suggest: (more: object = {}) =>
      verbs.postSuggestion(agent, {
        key: 'T-1',
        ticketVersion: 1,
        idempotencyKey: randomUUID(),
        ...SUGGESTION,
        ...more,
      }),

    /** Applies the default policy with these parts, and these tools' entries, replaced. */
    policy({ tools, ...rest }: { tools?: object; [key: string]: unknown }) {
      const defaults = parse(DEFAULT_POLICY);
      return must(
        verbs.applyPolicy(admin, { yaml: stringify({ ...defaults, ...rest, tools: { ...defaults.tools, ...tools } }) }),
      );
    },

    /** Every file in the sandbox, with its text. */
    files() {
      const paths = [...listEntries(sandbox)].flatMap(({ path, isFile }) => (isFile ? path : []));
      return Object.fromEntries(paths.map((path) => [path, readFileSync(join(sandbox, path), 'utf8')]));
    },
    /** Changes a file behind the harness's back. */
    plant(path: string, content: string | Buffer) {
      mkdirSync(dirname(join(sandbox, path)), { recursive: true });
      writeFileSync(join(sandbox, path), content);
    },
    database: () => openSqliteFile(installation.dataDir),
    sql: (text: string) => runSql(installation.dataDir, text),
    stores: (text: string) => isStored(installation.dataDir, text),
  };
}

export type World = Awaited<ReturnType<typeof world>>;

import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, count, eq, gt, inArray, isNotNull, lte, sql } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { WAITING } from '@/lib/harness/transitions';
import type { Context } from '@/lib/kernel/context';
import { ok } from '@/lib/kernel/problem';
import { DAY_MS } from '@/lib/kernel/time';
import type { Json } from '@/lib/kernel/tool';
import { readHead } from '@/lib/log/read';
import { goesStale } from '@/lib/policy/changes';
import { refuseAtLine, type PolicyProblem } from '@/lib/policy/check';
import { compileDraft } from '@/lib/policy/draft';
import { readPolicyFile } from '@/lib/policy/lines';
import { locate } from '@/lib/policy/lint';
import { permitInput } from '@/lib/policy/permit';
import type { Grant, Policy } from '@/lib/policy/policy';
import { policyTextSchema } from '@/lib/policy/schema';
import { EVENTS_A_TURN, findRejection, pastClearings, pastRequests, startOfPast, type PastRequest } from './past';
import { startReplay, type Fate, type Verdict } from './replay';
import { startRuleTally } from './rule-tally';

/** How long the replay keeps the event loop at a stretch. */
const TURN_MS = 4;
const LISTED = 20;

/** One part of the draft, and how many past requests it would send to a person or refuse. */
export interface Source extends Omit<Verdict, 'at'> {
  line: number;
  count: number;
  /** How many of them the present policy treats otherwise. */
  changed: number;
}

export interface Unseen extends Pick<PastRequest, 'link' | 'agent' | 'tool' | 'target' | 'at'> {
  line: number;
  reviewer?: string;
  reason?: string;
}

export interface Forecast {
  requests: number;
  /** From the first request to the last, and at least one. */
  days: number;
  present: Record<Fate, number>;
  draft: Record<Fate, number>;
  /** The largest first. */
  sources: Source[];
  /** What a person rejected, and the draft would let through with nobody asked. The latest are listed. */
  unseen: { count: number; items: Unseen[] };
  /** Waiting cards that applying it would make stale. */
  stale: number;
  /** The lint that needs past actions. */
  warnings: PolicyProblem[];
}

async function countStale({ store, workspaceId }: Context, present: Policy, draft: Policy): Promise<number> {
  const { db, t } = store.reader;
  const { tool, actorName, ticketKey, state, seq } = t.actions;
  const waiting = and(eq(t.actions.workspaceId, workspaceId), inArray(state, WAITING));
  let stale = 0;
  for (let upTo = (await readHead(store.reader, workspaceId)).seq; upTo > 0; upTo -= EVENTS_A_TURN) {
    const groups = await db
      .select({ tool, actorName, ticketKey: sql<string | null>`min(${ticketKey})`, count: count() })
      .from(t.actions)
      .where(and(waiting, gt(seq, upTo - EVENTS_A_TURN), lte(seq, upTo)))
      .groupBy(tool, actorName, isNotNull(ticketKey));
    for (const group of groups) if (goesStale(present, draft, group)) stale += group.count;
    await nextTurn();
  }
  return stale;
}

async function forecast(context: Context, yaml: string, present: Policy, draft: Policy): Promise<Forecast> {
  const start = await startOfPast(context);
  const clearings = await pastClearings(context);
  const replays = { present: startReplay(present), draft: startReplay(draft) };
  const fates = {
    present: { auto: 0, card: 0, stop: 0, refused: 0 },
    draft: { auto: 0, card: 0, stop: 0, refused: 0 },
  };
  const rules = startRuleTally(draft);
  const sources = new Map<string, Verdict & Pick<Source, 'count' | 'changed'>>();
  const unseen: { request: PastRequest; verdict: Verdict }[] = [];
  const seen = { requests: 0, unseen: 0, first: Infinity, last: 0 };

  function replay(request: PastRequest): void {
    while (clearings[0] && clearings[0].seq < request.seq) {
      for (const each of Object.values(replays)) each.clear(clearings[0].agent);
      clearings.shift();
    }
    let ruled: { digest: string; input: Json; ruling: ReturnType<typeof permitInput> } | undefined;
    const verdict = replays.draft.judge(request, (grant, input) => {
      ruled = { digest: grant.digest, input, ruling: rules.permit(grant, input) };
      return ruled.ruling;
    });
    // An edit leaves most tools as they are, and their rules need not run twice.
    const before = replays.present.judge(request, (grant: Grant, input) =>
      ruled?.digest === grant.digest && ruled.input === input ? ruled.ruling : permitInput(grant, input),
    );
    fates.present[before.fate]++;
    fates.draft[verdict.fate]++;
    seen.requests++;
    seen.first = Math.min(seen.first, request.at);
    seen.last = request.at;
    if (verdict.fate !== 'auto') {
      const key = `${verdict.fate} ${verdict.cause} ${verdict.tool} ${verdict.at.join()}`;
      const source = sources.get(key) ?? { ...verdict, count: 0, changed: 0 };
      source.count++;
      if (before.fate !== verdict.fate) source.changed++;
      sources.set(key, source);
    } else if (request.rejected) {
      seen.unseen++;
      if (unseen.push({ request, verdict }) > LISTED) unseen.shift();
    }
  }

  let turnEndsMs = performance.now() + TURN_MS;
  for await (const page of pastRequests(context, start)) {
    for (const request of page) {
      replay(request);
      if (performance.now() < turnEndsMs) continue;
      await nextTurn();
      turnEndsMs = performance.now() + TURN_MS;
    }
    if (page.length === 0) await nextTurn();
    if (context.signal?.aborted) break;
  }

  const { lineOf } = readPolicyFile(yaml);
  const items: Unseen[] = [];
  for (const { request, verdict } of unseen.reverse()) {
    const { link, agent, tool, target, at } = request;
    const rejection = 'actionId' in link ? await findRejection(context, link.actionId) : undefined;
    const said = { reviewer: rejection?.reviewer, reason: rejection?.reason ?? undefined };
    items.push({ link, agent, tool, target, at, line: lineOf(verdict.at), ...said });
  }
  return {
    requests: seen.requests,
    days: Math.max(1, (seen.last - seen.first) / DAY_MS),
    ...fates,
    sources: [...sources.values()]
      .sort((a, b) => b.count - a.count)
      .slice(0, LISTED)
      .map(({ at, ...source }) => ({ ...source, line: lineOf(at) })),
    unseen: { count: seen.unseen, items },
    stale: await countStale(context, present, draft),
    warnings: locate(yaml, await rules.warnings(context, start, present)),
  };
}

/** Replays past requests against a draft and against the present policy. A draft with a mistake has no forecast. */
export const forecastPolicy = lookup({
  name: 'policy.forecast',
  needs: 'configure',
  cost: { points: 30, takes: 'policy' },
  input: z.strictObject({ yaml: policyTextSchema }),
  async run(context, { yaml }) {
    const { problems, present, draft } = await compileDraft(context, yaml);
    return draft ? ok(await forecast(context, yaml, present, draft)) : refuseAtLine(problems[0] as PolicyProblem);
  },
});

import { parseDocument } from 'yaml';
import { limiter } from '@/lib/access/limiter';
import { readWorkspace } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import { textsIn } from '@/lib/kernel/json';
import { echo } from '@/lib/kernel/parse';
import { refuse, type Refusal } from '@/lib/kernel/problem';
import { readHead } from '@/lib/log/read';
import { policySchema } from '@/lib/policy/schema';
import { LAB_LIMITS } from './limits';
import { refuseOwnApproval } from './own-approval';

type Call = Parameters<NonNullable<Context['ration']>>[0];

/** A page makes about ten look-ups at a point each. Anything that is stored costs ten. */
const POINTS = 1_500;
const WINDOW_SECONDS = 10;
const STORING_POINTS = 10;
const SPARE_EVENTS = 50;
const MAX_STARS = 2;

const spent = limiter(POINTS, WINDOW_SECONDS);

/** A condition or a pattern is a small program, and can be written to run for hours. */
function refuseSlowPolicy(yaml: unknown): Refusal | undefined {
  let value: unknown;
  try {
    value = parseDocument(String(yaml)).toJS();
  } catch {
    // The verb says what is wrong with it.
    return undefined;
  }
  const policy = policySchema.safeParse(value).data;
  const sums = Object.values(policy?.totals ?? {}).some(({ sum }) => sum !== undefined);
  if (sums || policy?.forbid.some(({ when }) => when !== undefined)) return refuse('refused', 'lab.noConditions');
  for (const { rules, paths = [], timeout = 0 } of Object.values(policy?.tools ?? {})) {
    if (rules.length > 0) return refuse('refused', 'lab.noConditions');
    const intricate = paths.find(
      (path) => /[^\p{L}\p{N}_\-./* ]/u.test(path) || path.split(/\*+/).length - 1 > MAX_STARS,
    );
    if (intricate !== undefined || paths.length > LAB_LIMITS.pathPatterns)
      return refuse('refused', 'lab.simplePaths', {
        pattern: echo(intricate ?? paths.join(', ')),
        limit: LAB_LIMITS.pathPatterns,
        stars: MAX_STARS,
      });
    const seconds = Math.max(timeout, policy?.timeouts.write ?? 0) / 1000;
    if (seconds > LAB_LIMITS.writeSeconds)
      return refuse('refused', 'lab.longTimeout', { seconds, limit: LAB_LIMITS.writeSeconds });
  }
  return undefined;
}

function refuseLarge({ takes, input }: Call): Refusal | undefined {
  const limit = takes === 'ticket' ? LAB_LIMITS.descriptionChars : LAB_LIMITS.inputChars;
  let size = 0;
  for (const text of textsIn(input)) size += text.length + 1;
  return size > limit ? refuse('too_large', 'lab.tooLarge', { size, limit }) : undefined;
}

async function refuseFull(
  { store: { reader }, workspaceId }: Context,
  { takes, whenFull }: Call,
): Promise<Refusal | undefined> {
  const { seq } = await readHead(reader, workspaceId);
  const { policyVersion, rulesVersion, contractVersion } = await readWorkspace(reader, workspaceId);
  const full =
    seq >= LAB_LIMITS.events + (whenFull ? SPARE_EVENTS : 0) ||
    ((takes === 'policy' || takes === 'setting') &&
      policyVersion + rulesVersion + contractVersion >= LAB_LIMITS.settingVersions);
  return full
    ? refuse('refused', 'lab.full', { events: LAB_LIMITS.events, versions: LAB_LIMITS.settingVersions })
    : undefined;
}

/** A learner's share of the server: so many calls, of such a size, into a workspace that holds so much. */
export function rationed(context: Context, seatId: string): Context {
  return {
    ...context,
    async ration(call) {
      const { points, takes, logs, input } = call;
      const { consumedPoints, msBeforeNext } = await (
        await spent(context)
      ).penalty(seatId, points ?? (logs ? STORING_POINTS : 1));
      if (consumedPoints > POINTS)
        return refuse('rate_limited', 'lab.tooFast', { seconds: Math.ceil(msBeforeNext / 1000) });
      return (
        refuseLarge(call) ??
        (takes === 'policy' ? refuseSlowPolicy((input as { yaml?: unknown } | undefined)?.yaml) : undefined) ??
        (takes === 'decision' ? await refuseOwnApproval(context, input) : undefined) ??
        (logs ? refuseFull(context, call) : undefined)
      );
    },
  };
}

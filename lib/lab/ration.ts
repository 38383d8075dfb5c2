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
const COSTLY: Record<string, number> = {
  'lab.probe': 150,
  'lab.show_me': 150,
  'lab.download': 100,
  'lab.verdict': 30,
  'log.verify': 30,
  'log.export': 30,
  'rules.try': 20,
  'policy.check': 20,
  'lab.check_copy': 30,
};
const SETTINGS = ['policy.apply', 'rules.save', 'contract.save'];
/** A full workspace must not keep its learner from asking for help, or from starting again. */
const WHEN_FULL = ['lab.hand', 'lab.start_again'];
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

function refuseLarge({ verb, input }: Call): Refusal | undefined {
  const limit =
    verb === 'ticket.save' || verb === 'ticket.suggest' ? LAB_LIMITS.descriptionChars : LAB_LIMITS.inputChars;
  let size = 0;
  for (const text of textsIn(input)) size += text.length + 1;
  return size > limit ? refuse('too_large', 'lab.tooLarge', { size, limit }) : undefined;
}

async function refuseFull({ store: { reader }, workspaceId }: Context, verb: string): Promise<Refusal | undefined> {
  const { seq } = await readHead(reader, workspaceId);
  const { policyVersion, rulesVersion, contractVersion } = await readWorkspace(reader, workspaceId);
  const full =
    seq >= LAB_LIMITS.events + (WHEN_FULL.includes(verb) ? SPARE_EVENTS : 0) ||
    (SETTINGS.includes(verb) && policyVersion + rulesVersion + contractVersion >= LAB_LIMITS.settingVersions);
  return full
    ? refuse('refused', 'lab.full', { events: LAB_LIMITS.events, versions: LAB_LIMITS.settingVersions })
    : undefined;
}

/** A learner's share of the server: so many calls, of such a size, into a workspace that holds so much. */
export function rationed(context: Context, seatId: string): Context {
  return {
    ...context,
    async ration(call) {
      const { verb, logs, input } = call;
      const { consumedPoints, msBeforeNext } = await (
        await spent(context)
      ).penalty(seatId, COSTLY[verb] ?? (logs ? STORING_POINTS : 1));
      if (consumedPoints > POINTS)
        return refuse('rate_limited', 'lab.tooFast', { seconds: Math.ceil(msBeforeNext / 1000) });
      return (
        refuseLarge(call) ??
        (verb === 'policy.apply' ? refuseSlowPolicy((input as { yaml?: unknown } | undefined)?.yaml) : undefined) ??
        (verb === 'action.decide' ? await refuseOwnApproval(context, input) : undefined) ??
        (logs ? refuseFull(context, verb) : undefined)
      );
    },
  };
}

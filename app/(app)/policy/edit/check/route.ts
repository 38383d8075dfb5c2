import { whileWanted } from '@/app/_server/long-poll';
import { viewer } from '@/app/_server/signed-in';
import { translateProblem } from '@/app/_server/translate-problem';
import type { Outlook, Remark } from '@/components/policy/editor/use-review';
import type { FormState } from '@/components/ui/form-state';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import type { PolicyProblem } from '@/lib/policy/check';

function remarksOf(severity: Remark['severity'], found: PolicyProblem[]): Promise<Remark[]> {
  return Promise.all(
    found.map(async ({ line, problem }) => {
      const { detail, next } = await translateProblem(problem);
      return { line, severity, detail, next };
    }),
  );
}

async function lint(context: Context, yaml: string): Promise<Result<Remark[]>> {
  const linted = await bridge().verbs.lintPolicy(context, { yaml });
  if (!linted.ok) return linted;
  const { problems, warnings } = linted.value;
  return ok([...(await remarksOf('error', problems)), ...(await remarksOf('warning', warnings))]);
}

async function forecast(context: Context, yaml: string): Promise<Result<Outlook>> {
  const made = await bridge().verbs.forecastPolicy(context, { yaml });
  return made.ok ? ok({ ...made.value, warnings: await remarksOf('warning', made.value.warnings) }) : made;
}

async function review(context: Context, request: Request): Promise<Result<unknown>> {
  // A body that states no length could have any.
  const size = Number(request.headers.get('content-length') ?? Infinity);
  if (size > LIMITS.jsonBodyBytes)
    return refuse('too_large', 'http.bodyTooLarge', { size, limit: LIMITS.jsonBodyBytes });
  const yaml = await request.text();
  return new URL(request.url).searchParams.has('forecast')
    ? whileWanted(request, (signal) => forecast({ ...context, signal }, yaml))
    : lint(context, yaml);
}

/** A route, because a page's server actions wait for each other and cannot be called off when the draft moves on. */
export async function POST(request: Request): Promise<Response> {
  const context = await viewer();
  const result = context ? await review(context, request) : refuse('unauthenticated', 'people.notSignedIn');
  const answer: FormState<unknown> = result.ok
    ? { value: result.value }
    : { problem: await translateProblem(result.problem, context?.traceId) };
  return Response.json(answer, { headers: { 'cache-control': 'no-store' } });
}

import { viewer } from '@/app/_server/signed-in';
import type { Question } from '@/components/inbox/ask';
import { bridge } from '@/lib/bridge';
import { PROBLEM_CODES } from '@/lib/kernel/problem';

const QUESTIONS: Question[] = ['listInbox', 'checkInbox', 'getInboxEntry'];

/** The look-ups of an open inbox. They are posted because a question can name hundreds of rows. */
export async function POST(request: Request, { params }: { params: Promise<{ question: string }> }): Promise<Response> {
  const context = await viewer();
  const { question } = await params;
  const name = QUESTIONS.find((each) => each === question);
  if (!context || !name) return new Response(null, { status: context ? 404 : 401 });
  // The verb checks its input.
  const result = await bridge().verbs[name](context, (await request.json().catch(() => null)) as never);
  return result.ok
    ? Response.json(result.value)
    : new Response(null, { status: PROBLEM_CODES[result.problem.code].status });
}

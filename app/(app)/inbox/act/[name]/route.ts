import * as actions from '@/app/(app)/review-actions';
import { viewer } from '@/app/_server/signed-in';
import { translateProblem } from '@/app/_server/translate-problem';
import type { Acted } from '@/components/inbox/ask';
import { STAY } from '@/components/ui/form-state';
import { bridge } from '@/lib/bridge';
import { refuse } from '@/lib/kernel/problem';

/** Runs one of a card's actions for an open inbox, and answers with the item as that has left it. */
export async function POST(request: Request, { params }: { params: Promise<{ name: string }> }): Promise<Response> {
  const context = await viewer();
  if (!context) {
    const problem = await translateProblem(refuse('unauthenticated', 'people.notSignedIn').problem);
    return Response.json({ answer: { problem } } satisfies Acted, { status: 401 });
  }
  const { name } = await params;
  const action = Object.entries(actions).find(([each]) => each === name)?.[1];
  const data = await request.formData().catch(() => undefined);
  if (!action || !data) return new Response(null, { status: action ? 400 : 404 });

  data.set(STAY, 'yes');
  // Its verb checks the role.
  const { value, problem, warning } = await action({}, data);
  const id = new URL(request.url).searchParams.get('item') ?? '';
  const entry = await bridge().verbs.getInboxEntry(context, { id });
  const acted: Acted = { answer: { value, problem, warning }, entry: entry.ok ? entry.value : undefined };
  return Response.json(acted);
}

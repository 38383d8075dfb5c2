import { reviewActionsFor } from '@/app/(app)/actions-for';
import { viewer } from '@/app/_server/signed-in';
import type { Acted } from '@/components/inbox/ask';
import { STAY } from '@/components/ui/form-state';
import { bridge } from '@/lib/bridge';

/** Runs one of a card's actions for an open inbox, and answers with the item as that has left it. */
export async function POST(request: Request, { params }: { params: Promise<{ name: string }> }): Promise<Response> {
  const context = await viewer();
  const actions = context && reviewActionsFor(context);
  if (!context || !actions) return new Response(null, { status: context ? 403 : 401 });
  const { name } = await params;
  const action = Object.entries(actions).find(([each]) => each === name)?.[1];
  const data = await request.formData().catch(() => undefined);
  if (!action || !data) return new Response(null, { status: action ? 400 : 404 });

  data.set(STAY, 'yes');
  const { value, problem, warning } = await action({}, data);
  const entry = await bridge().verbs.getInboxEntry(context, {
    id: new URL(request.url).searchParams.get('item') ?? '',
  });
  const acted: Acted = { answer: { value, problem, warning }, entry: entry.ok ? entry.value : undefined };
  return Response.json(acted);
}

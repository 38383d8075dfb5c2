import { whileWanted } from '@/app/_server/long-poll';
import { readPulse } from '@/app/_server/pulse';
import { viewer } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';

/** Answers when the log has moved past `after`, or after a while if it has not. */
export async function GET(request: Request): Promise<Response> {
  const context = await viewer();
  if (!context || !can(context.actor, 'audit')) return new Response(null, { status: context ? 403 : 401 });
  const after = Math.trunc(Number(new URL(request.url).searchParams.get('after'))) || 0;
  const wait = bridge().verbs[can(context.actor, 'learn') ? 'awaitGuide' : 'awaitChange'];
  await whileWanted(request, (signal) => wait({ ...context, signal }, { after }));
  return Response.json((await readPulse(context)).pulse, { headers: { 'cache-control': 'no-store' } });
}

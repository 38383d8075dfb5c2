import { viewer } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';

export async function POST(request: Request): Promise<Response> {
  const context = await viewer();
  if (!context) return new Response(null, { status: 401 });
  const noted = await bridge().verbs.noteOpened(context, { id: new URL(request.url).searchParams.get('id') ?? '' });
  return new Response(null, { status: noted.ok ? 204 : 400 });
}

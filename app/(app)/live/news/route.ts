import { viewerLocale } from '@/app/_server/locale';
import { show } from '@/app/_server/show';
import { viewer } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';

/** What a browser notification should say of the events since `after`. */
export async function GET(request: Request): Promise<Response> {
  const context = await viewer();
  if (!context) return new Response(null, { status: 401 });
  const after = Number(new URL(request.url).searchParams.get('after'));
  if (!Number.isSafeInteger(after)) return new Response(null, { status: 422 });
  const news = show(await bridge().verbs.getNews(context, { after, locale: await viewerLocale() }));
  return Response.json(news, { headers: { 'cache-control': 'no-store' } });
}

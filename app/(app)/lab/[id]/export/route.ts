import { download } from '@/app/_server/download';
import { viewerLocale } from '@/app/_server/locale';
import { signedIn } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const context = await signedIn();
  const made = await bridge().verbs.exportClass(context, { classId: (await params).id, locale: await viewerLocale() });
  return download(made, (content) => ({ name: 'countersign-class.zip', type: 'application/zip', content }));
}

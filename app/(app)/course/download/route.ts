import { download } from '@/app/_server/download';
import { viewerLocale } from '@/app/_server/locale';
import { signedIn } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';

export async function GET(): Promise<Response> {
  const context = await signedIn();
  const made = await bridge().verbs.downloadDeliverables(context, { locale: await viewerLocale() });
  return download(made, (content) => ({ name: 'countersign-lab.zip', type: 'application/zip', content }));
}

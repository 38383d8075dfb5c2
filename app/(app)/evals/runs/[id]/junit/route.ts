import { download } from '@/app/_server/download';
import { signedIn } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const context = await signedIn();
  return download(await bridge().verbs.exportJunit(context, { runId: (await params).id }), (content) => ({
    name: 'countersign-junit.xml',
    type: 'application/xml',
    content,
  }));
}

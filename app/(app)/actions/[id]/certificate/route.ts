import { download } from '@/app/_server/download';
import { signedIn } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const context = await signedIn();
  return download(await bridge().verbs.getCertificate(context, { actionId: (await params).id }), (certificate) => ({
    name: `certificate-${certificate.actionId}.json`,
    type: 'application/json',
    content: `${JSON.stringify(certificate, null, 2)}\n`,
  }));
}

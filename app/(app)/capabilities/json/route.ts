import { download } from '@/app/_server/download';
import { signedIn } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';

export async function GET(): Promise<Response> {
  const context = await signedIn();
  return download(await bridge().verbs.getManifest(context, {}), (manifest) => ({
    name: 'manifest.json',
    type: 'application/json',
    content: `${JSON.stringify(manifest, undefined, 2)}\n`,
  }));
}

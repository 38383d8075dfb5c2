import { download } from '@/app/_server/download';
import { signedIn } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';

export async function GET(): Promise<Response> {
  const context = await signedIn();
  return download(await bridge().verbs.exportLog(context, {}), (content) => ({
    name: 'countersign-log.jsonl',
    type: 'application/jsonl',
    content,
  }));
}

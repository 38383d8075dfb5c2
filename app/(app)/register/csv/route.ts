import { download } from '@/app/_server/download';
import { signedIn } from '@/app/_server/signed-in';
import { registerCsv } from '@/lib/audit/register-csv';
import { bridge } from '@/lib/bridge';
import { registerWords } from '../words';

export async function GET(request: Request): Promise<Response> {
  const context = await signedIn();
  const say = await registerWords();
  const blank = new URL(request.url).searchParams.has('template');
  return download(await bridge().verbs.exportRegister(context, {}), (pages) => ({
    name: blank ? 'action-register-template.csv' : 'action-register.csv',
    type: 'text/csv',
    content: registerCsv(blank ? [] : pages, say),
  }));
}

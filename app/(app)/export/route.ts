import { parse } from 'node:path';
import { download } from '@/app/_server/download';
import { viewerLanguage } from '@/app/_server/locale';
import { signedIn } from '@/app/_server/signed-in';
import { bridge } from '@/lib/bridge';

export async function GET(request: Request): Promise<Response> {
  const context = await signedIn();
  const query = new URL(request.url).searchParams;
  const input = {
    format: query.get('format') === 'json' ? 'json' : 'csv',
    file: query.get('file') || undefined,
    language: await viewerLanguage(),
  } as const;
  // The results of two files must not be saved under one name.
  const prefix = input.file ? `${parse(input.file).name}-` : '';
  return download(await bridge().verbs.exportResults(context, input), (file) => ({
    ...file,
    name: prefix + file.name,
  }));
}

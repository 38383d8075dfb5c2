import { PassThrough, Readable } from 'node:stream';
import { formFields } from '@/app/_server/form-fields';
import { whileWanted } from '@/app/_server/long-poll';
import { signedIn } from '@/app/_server/signed-in';
import { translateProblem } from '@/app/_server/translate-problem';
import type { Line, Reading } from '@/components/import/exchange';
import { bridge } from '@/lib/bridge';
import type { Verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { can } from '@/lib/kernel/roles';
import { summarise } from './summary';

type Input = Parameters<Verbs['previewImport']>[1];

const PROGRESS_EVERY_MS = 100;

/** Stops once it has more than the limit, which the verb then refuses. */
async function readBody({ body }: Request): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    if ((size += chunk.length) > LIMITS.importBytes) break;
  }
  return Buffer.concat(chunks);
}

async function preview(context: Context, input: Input): Promise<Reading> {
  const read = await bridge().verbs.previewImport(context, input);
  if (!read.ok) return { problem: await translateProblem(read.problem) };
  const { outline, doubt, report, forecast } = read.value;
  return {
    outline,
    forecast,
    problem: doubt && (await translateProblem(doubt)),
    summary: report && (await summarise(report)),
  };
}

async function store(context: Context, input: Input): Promise<Reading> {
  const stored = await bridge().verbs.importTickets(context, input);
  return stored.ok
    ? { summary: await summarise(stored.value) }
    : { problem: await translateProblem(stored.problem, context.traceId) };
}

/** Previews or imports the file in the body. A server action could not say how far it has got. */
export async function POST(request: Request): Promise<Response> {
  const caller = await signedIn();
  const query = new URL(request.url).searchParams;
  const bytes = can(caller.actor, 'work_in_bulk') ? await readBody(request) : Buffer.alloc(0);
  // The verb checks the options.
  const input = { ...(formFields(query).json('options') as object), bytes };

  const answer = new PassThrough();
  const send = (line: Line): void => void answer.write(`${JSON.stringify(line)}\n`);
  let sentAt = 0;
  const context: Context = {
    ...caller,
    onProgress(progress) {
      if (performance.now() - sentAt < PROGRESS_EVERY_MS) return;
      sentAt = performance.now();
      send({ progress });
    },
  };
  // Nobody wants a preview that they have left, but an import goes on when its tab is closed.
  const reading = query.has('store')
    ? store({ ...context, signal: bridge().stopping }, input)
    : whileWanted(request, (signal) => preview({ ...context, signal }, input));
  void reading
    .then((value) => send({ reading: value }))
    .catch((err: unknown) => context.logger.error({ err, traceId: context.traceId }, 'a request failed'))
    .finally(() => answer.end());

  return new Response(Readable.toWeb(answer) as ReadableStream, {
    // A compressor or a proxy would hold the lines back.
    headers: {
      'content-type': 'application/jsonl',
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
    },
  });
}

import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { boundedFetch } from '@/lib/connectors/bounded-fetch';
import { codeOf } from '@/lib/connectors/link';
import { createMasker } from '@/lib/connectors/mask';
import type { Model, ModelCall } from '@/lib/kernel/model';
import type { Finding } from '@/lib/kernel/phrase';
import { shorten } from '@/lib/kernel/text';
import type { ModelSettings } from './settings';

const LOGGED_ERROR_CHARS = 500;

/** How the latest request ended: with a status, with a network error's code, or not yet. */
type Ending = { status: number } | { code: string } | undefined;

/** A limit that runs out between two tries is told as what made the tries fail. */
function findingFor(ending: Ending, timedOut: boolean, traceId: string): Finding {
  if (ending && 'code' in ending) return { id: 'model.unreachable', values: ending };
  if (ending && ending.status >= 300) return { id: 'model.status', values: { ...ending, traceId } };
  return timedOut ? { id: 'model.timedOut' } : { id: 'model.unreadable', values: { traceId } };
}

/** The key stays in this closure. The SDK is loaded by the first request. */
export function openModel(settings: ModelSettings, logger: Logger): Model {
  const { name, takes, key, atOnce } = settings;
  const masker = createMasker(key ? [{ value: key, certain: true }] : []);
  return {
    name,
    takes,
    named: (other) => openModel({ ...settings, name: other }, logger),
    inTurn: pLimit(atOnce),
    async complete(request) {
      const { signal, traceId } = request;
      let ending: Ending;
      const send: typeof fetch = async (url, init) => {
        ending = undefined;
        try {
          const response = await boundedFetch(url as string, init);
          ending = { status: response.status };
          return response;
        } catch (error) {
          if (!signal.aborted) ending = { code: codeOf(error) ?? 'unknown' };
          throw error;
        }
      };
      try {
        const { generate } = await import('./generate');
        const reply = await generate(settings, request, send);
        return {
          ok: true,
          ...reply,
          text: masker.text(reply.text),
          calls: masker.json(reply.calls) as unknown as ModelCall[],
        };
      } catch (error) {
        // The error itself carries the whole request and response.
        const said = shorten(masker.text(String((error as Error).message)), LOGGED_ERROR_CHARS);
        logger.warn({ traceId, model: name, said }, 'the model gave no answer');
        return { ok: false, why: findingFor(ending, signal.aborted, traceId) };
      }
    },
  };
}

import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, type LanguageModel } from 'ai';
import type { Model, ModelUsage } from '@/lib/kernel/model';
import type { ModelSettings } from './settings';

/** Tries after the first, for a 429, a server error or a lost connection. The SDK keeps to `Retry-After`. */
const RETRIES = 2;
/** Anthropic's format needs a limit. In OpenAI's, newer models refuse the field that older servers know, so none is sent. */
const ANTHROPIC_OUTPUT_TOKENS = 4_096;

// Its warnings would go to standard output, which is for results.
globalThis.AI_SDK_LOG_WARNINGS = false;

function languageModel({ api, name, baseUrl: baseURL, key }: ModelSettings, send: typeof fetch): LanguageModel {
  // Every setting is given, so that neither provider looks in the environment for one.
  return api === 'anthropic'
    ? createAnthropic({ baseURL, apiKey: key ?? '', fetch: send })(name)
    : createOpenAICompatible({ name: 'countersign', baseURL, apiKey: key, fetch: send })(name);
}

/** Plain text, with no tools and no response format: it is what every compatible server can do. */
export async function generate(
  settings: ModelSettings,
  { system, messages, signal }: Parameters<Model['complete']>[0],
  send: typeof fetch,
): Promise<{ text: string } & ModelUsage> {
  const { text, usage } = await generateText({
    model: languageModel(settings, send),
    system,
    messages,
    maxOutputTokens: settings.api === 'anthropic' ? ANTHROPIC_OUTPUT_TOKENS : undefined,
    maxRetries: RETRIES,
    abortSignal: signal,
  });
  return { text, inputTokens: usage.inputTokens ?? 0, outputTokens: usage.outputTokens ?? 0 };
}

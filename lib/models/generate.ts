import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, jsonSchema, type LanguageModel, type ModelMessage as SdkMessage } from 'ai';
import type { Model, ModelCall, ModelMessage, ModelUsage } from '@/lib/kernel/model';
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

function forSdk(message: ModelMessage): SdkMessage {
  const part = ({ id, tool }: ModelCall): { toolCallId: string; toolName: string } => ({
    toolCallId: id,
    toolName: tool,
  });
  const { content: text } = message;
  if (message.role === 'tool')
    return {
      role: 'tool',
      content: [{ type: 'tool-result', ...part(message.call), output: { type: 'text', value: text } }],
    };
  if (message.role === 'user' || !message.calls) return { role: message.role, content: text };
  const calls = message.calls.map((call) => ({ type: 'tool-call' as const, ...part(call), input: call.input }));
  return { role: 'assistant', content: [...(text ? [{ type: 'text' as const, text }] : []), ...calls] };
}

/** It sets no response format, so a request without tools is one that every compatible server can take. */
export async function generate(
  settings: ModelSettings,
  { system, messages, tools = [], signal }: Parameters<Model['complete']>[0],
  send: typeof fetch,
): Promise<{ text: string; calls: ModelCall[] } & ModelUsage> {
  const { text, toolCalls, usage } = await generateText({
    model: languageModel(settings, send),
    system,
    messages: messages.map(forSdk),
    tools: Object.fromEntries(
      tools.map(({ name, description, inputSchema }) => [name, { description, inputSchema: jsonSchema(inputSchema) }]),
    ),
    maxOutputTokens: settings.api === 'anthropic' ? ANTHROPIC_OUTPUT_TOKENS : undefined,
    maxRetries: RETRIES,
    abortSignal: signal,
  });
  const calls = toolCalls.map(({ toolCallId: id, toolName: tool, input }) => ({ id, tool, input }));
  return { text, calls, inputTokens: usage.inputTokens ?? 0, outputTokens: usage.outputTokens ?? 0 };
}

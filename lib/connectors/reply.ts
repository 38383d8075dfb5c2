import { LIMITS } from '@/lib/kernel/limits';
import { describeFinding, type Finding } from '@/lib/kernel/phrase';
import { MASK } from '@/lib/kernel/secrets';
import type { JsonObject, Reply, ToolResult } from '@/lib/kernel/tool';
import { errorResult, textResult } from './link';
import type { Masker } from './mask';

/** A mask in the middle of base64 would leave a block that no client can read, so the whole block gives way. */
function withoutBrokenData(block: JsonObject): JsonObject {
  const data = block.data ?? (block.resource as JsonObject | undefined)?.blob;
  return typeof data === 'string' && data.includes(MASK) ? { type: 'text', text: MASK } : block;
}

function fitToKeep(result: ToolResult, masker: Masker): ToolResult | Finding {
  try {
    const size = Buffer.byteLength(JSON.stringify(result));
    const limit = LIMITS.toolResultBytes;
    if (size > limit) return { id: 'connector.resultTooLarge', values: { size, limit } };
    // Only what the upstream wrote is masked: a credential that happens to be a word of the protocol must not break it.
    const content = result.content.map((block) =>
      withoutBrokenData({ ...(masker.json(block) as JsonObject), type: block.type }),
    );
    const { structuredContent, isError } = result;
    return {
      content,
      ...(structuredContent !== undefined && { structuredContent: masker.json(structuredContent) }),
      ...(isError && { isError }),
    };
  } catch {
    return { id: 'connector.garbled' };
  }
}

/** A reply as it may be stored and shown. A write stays done when its result cannot be kept; a read has then failed. */
export function cleanReply(reply: Reply, masker: Masker, writes: boolean): Reply {
  if (!reply.result) return reply;
  const kept = fitToKeep(reply.result, masker);
  if ('content' in kept) return { ...reply, result: kept };
  const note = describeFinding(kept);
  if (reply.state !== 'done') return { ...reply, result: errorResult(note) };
  return writes
    ? { state: 'done', result: textResult(`The call was made. ${note}`) }
    : { state: 'failed', why: kept, result: errorResult(`${note} Ask for less at a time.`) };
}

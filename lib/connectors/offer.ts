import { fullToolName, type Offer, type Version } from '@/lib/kernel/connector';
import { canonicalJson, sha256 } from '@/lib/kernel/digest';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import type { Finding } from '@/lib/kernel/phrase';
import type { ToolDefinition } from '@/lib/kernel/tool';
import { compileSchema } from './arguments';
import type { Masker } from './mask';

const TOOL_NAME = /^[\w./-]{1,128}$/;

export interface Listing {
  offer: Offer;
  skipped: Finding[];
}

/** Masks a list of tools and gives each its digest. One tool that cannot be used does not spoil the rest. */
export function readOffer(connector: string, listed: ToolDefinition[], masker: Masker, earlier?: Offer): Listing {
  const offer = new Map<string, Version>();
  const skipped: Finding[] = [];
  if (listed.length > LIMITS.connectorTools)
    skipped.push({ id: 'connector.tooManyTools', values: { count: listed.length, limit: LIMITS.connectorTools } });

  const considered = listed.slice(0, LIMITS.connectorTools);
  for (const given of considered) {
    const tool = masker.text(given.name);
    const name = fullToolName(connector, tool);
    const skip = (cause: 'name' | 'twice' | 'size' | 'schema', fault = ''): number =>
      skipped.push({ id: 'connector.skipped', values: { tool: echo(tool), cause, fault } });
    try {
      if (!TOOL_NAME.test(tool)) skip('name');
      else if (considered.some((other) => other !== given && other.name === given.name)) skip('twice');
      else if (Buffer.byteLength(JSON.stringify(given)) > LIMITS.toolDefinitionBytes) skip('size');
      else {
        const definition = masker.json(given) as unknown as ToolDefinition;
        const body = canonicalJson(definition);
        const digest = sha256(body);
        if (earlier?.get(name)?.digest !== digest) compileSchema(definition.inputSchema);
        offer.set(name, { definition, body, digest });
      }
    } catch (error) {
      skip('schema', echo((error as Error).message, 200));
    }
  }
  return { offer, skipped };
}

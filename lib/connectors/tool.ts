import { connectorOf, type Connector, type Connectors, type Sending, type Version } from '@/lib/kernel/connector';
import { digestOf } from '@/lib/kernel/digest';
import type { Finding } from '@/lib/kernel/phrase';
import { about, ok, refuse } from '@/lib/kernel/problem';
import type { Json, JsonObject, Order, Reply, Tool } from '@/lib/kernel/tool';
import { argumentsSchema } from './arguments';
import { hasConnectors } from './catalogue';

const DIGEST_CHARS = 16;
/** The scope goes into the log, which holds names and never long text. */
const LONGEST_TARGET_CHARS = 200;

/** What the policy says of a connector's tool. The upstream's own hints have no say in it. */
export interface Use {
  effect: 'read' | 'write';
  timeoutMs: number;
  /** The arguments that name what a write touches. */
  target: string[];
}

/** With no named target, all that is known to clash with a write is the same tool with the same input. */
function scopeOf(name: string, { target }: Use, input: Json): string[] {
  const short = (value: unknown): string => `#${digestOf(value).slice(0, DIGEST_CHARS)}`;
  const named = target.flatMap((argument) => {
    const value = Object.hasOwn(input as JsonObject, argument) ? (input as JsonObject)[argument] : undefined;
    if (value === undefined || value === null) return [];
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `${connectorOf(name)}:${argument}=${text.length > LONGEST_TARGET_CHARS ? short(value) : text}`;
  });
  return named.length > 0 ? named : [name + short(input)];
}

/**
 * Two agents may choose the same key, so the upstream gets one made from the action. It survives a renewal, which lets
 * the upstream catch a write that a person wrongly found not to have happened. It has the form of a UUID, which some insist on.
 */
function keyFor({ actionId, input }: Order): string {
  return digestOf({ actionId, input }).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

/** One accepted definition, as a tool that the harness can run. */
export function connectorTool(connectors: Connectors, name: string, accepted: Version, use: Use): Tool {
  const { definition, digest } = accepted;
  const { effect, timeoutMs } = use;
  const connector = connectorOf(name) ?? '';
  const common = {
    name,
    description: definition.description ?? '',
    input: argumentsSchema(definition),
    upstream: { connector, definition, digest },
  };

  /** The connector, once it is up and offers this very definition. Otherwise, why nothing can be sent. */
  async function reach(workspaceId: string, how: 'list' | 'ready'): Promise<Connector | Finding> {
    const all = connectors.all();
    const found = all.ok && hasConnectors(workspaceId) ? all.value.get(connector) : undefined;
    if (!found) return { id: 'connector.notInFile', values: { connector } };
    const offer = await found[how]();
    if (!offer) return { id: 'connector.down', values: { connector } };
    return offer.get(name)?.digest === digest ? found : { id: 'recheck.toolChanged', values: { tool: name } };
  }

  async function send(
    reached: Connector | Finding,
    input: unknown,
    more: Pick<Sending, 'idempotencyKey' | 'onProgress'>,
  ): Promise<Reply> {
    if ('id' in reached) return { state: 'failed', why: reached };
    return reached.send({ definition, input: input as Json, timeoutMs, ...more });
  }

  if (effect === 'read') {
    return {
      ...common,
      effect,
      timeout: 'skill',
      async read({ workspaceId, onProgress }, input) {
        const ask = async (): Promise<Reply> => send(await reach(workspaceId, 'ready'), input, { onProgress });
        const first = await ask();
        // An MCP server answers 404 to a session that it has forgotten, and a read is safe to ask again in a new one.
        const isForgotten = first.state === 'failed' && first.why.values?.status === 404 && !definition.endpoint;
        const reply = isForgotten ? await ask() : first;
        if (reply.state === 'done') return ok(reply.result);
        // A tool's own error is an answer too.
        if (reply.result) return ok(reply.result);
        return about(refuse('unavailable', 'connectors.noAnswer', { tool: name }), { cause: reply.why });
      },
    };
  }
  return {
    ...common,
    effect,
    timeout: 'write',
    plan: async (_, input) =>
      ok({ scope: scopeOf(name, use, input as Json), changes: [], outside: true, rollback: null }),
    async prepare(workspaceId, order, waited) {
      // An upstream need not announce a change, so after a wait it is asked again.
      const reached = await reach(workspaceId, waited ? 'list' : 'ready');
      return {
        apply: () => send(reached, order.input, { idempotencyKey: keyFor(order) }),
        dispose: async () => undefined,
      };
    },
  };
}

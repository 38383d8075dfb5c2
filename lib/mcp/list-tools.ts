import type { Tool } from '@modelcontextprotocol/server';
import { verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { ok, type Result } from '@/lib/kernel/problem';
import { OWN_TOOLS } from './own-tools';

/** The policy's tools as their upstreams describe them, then Countersign's own. */
export async function listTools(context: Context): Promise<Result<Tool[]>> {
  const given = await verbs.listTools(context, {});
  if (!given.ok) return given;
  const { items, takesSuggestions } = given.value;
  const has = { tickets: items.some(({ name }) => name === 'read_ticket'), suggestions: takesSuggestions };
  return ok([
    ...items.map(
      ({ effect, tier: _, annotations, ...described }) =>
        // Whether a tool writes is the policy's word, not the upstream's.
        ({ ...described, annotations: { ...annotations, readOnlyHint: effect === 'read' } }) as Tool,
    ),
    ...OWN_TOOLS.filter(({ needs }) => !needs || has[needs]).map(({ listing }) => listing),
  ]);
}

import type { Row } from '@/db/schema';
import { everyView, type Policy } from './policy';

function termsIn({ grants, forPeople, delivery }: Policy, tool: string): string | undefined {
  return (grants.get(tool) ?? forPeople.get(tool) ?? (delivery?.tool.name === tool ? delivery : undefined))?.digest;
}

/** The tools whose waiting actions a change of policy can touch. It spares reading those of the others. */
export function toolsOnOtherTerms(before: Policy, after: Policy): Set<string> {
  const views = [...everyView(before), ...everyView(after)];
  const differing = [...Object.keys(before.document.tools), ...before.forPeople.keys()].filter((tool) =>
    views.some((view) => termsIn(view, tool) !== termsIn(before, tool)),
  );
  return new Set(after.document.suggestions ? [...differing, 'write_result'] : differing);
}

/** Whether a waiting action no longer has the terms that its card was made on. */
export function goesStale(
  before: Policy,
  after: Policy,
  { tool, actorName, ticketKey }: Pick<Row<'actions'>, 'tool' | 'actorName' | 'ticketKey'>,
): boolean {
  const { suggestions } = after.document;
  if (ticketKey !== null && suggestions && suggestions.tool !== tool) return true;
  return termsIn(before.forAgent(actorName), tool) !== termsIn(after.forAgent(actorName), tool);
}

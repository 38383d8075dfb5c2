import { canonicalJson } from '@/lib/kernel/digest';
import type { Capability, Manifest } from './manifest';

function describe({ effect, tier, scope, labels, credentials }: Capability): string {
  const parts = [
    `${effect}s`,
    tier,
    scope.paths?.join(' '),
    labels.length > 0 && `labels ${labels.join(' ')}`,
    credentials.length > 0 && `credentials ${credentials.join(' ')}`,
  ];
  return parts.filter(Boolean).join(', ');
}

function* changesInField(field: string, before: unknown, after: unknown): Generator<string> {
  const text = (value: unknown): string => (value === undefined ? 'none' : canonicalJson(value));
  if (!Array.isArray(before) || !Array.isArray(after)) {
    if (text(before) !== text(after)) yield `${field} was ${text(before)}, and is now ${text(after)}`;
    return;
  }
  const [had, has] = [new Set(before.map(text)), new Set(after.map(text))];
  for (const item of had) if (!has.has(item)) yield `${field} no longer has ${item}`;
  for (const item of has) if (!had.has(item)) yield `${field} now has ${item}`;
}

/** Each name of either list, with what it stands for in each. */
function paired<Item extends { name: string }>(before: Item[], after: Item[]): [string, Item?, Item?][] {
  const [had, has] = [before, after].map((items) => new Map(items.map((item) => [item.name, item])));
  const names = new Set([...before, ...after].map(({ name }) => name));
  return [...names].sort().map((name) => [name, had?.get(name), has?.get(name)]);
}

function* changesInTools(before: Capability[], after: Capability[]): Generator<string> {
  for (const [name, had, has] of paired(before, after)) {
    if (has && !had) yield `+ ${name} (${describe(has)})`;
    if (had && !has) yield `- ${name} (${describe(had)})`;
    if (!had || !has) continue;
    for (const field of Object.keys({ ...had, ...has }) as (keyof Capability)[])
      for (const change of changesInField(field, had[field], has[field])) yield `~ ${name}: ${change}`;
  }
}

/** What has changed since a copy was made, as lines for a person. Order and layout do not count. */
export function manifestDifference(copy: Manifest, present: Manifest): string[] {
  const lines = [...changesInField('The mode', copy.mode, present.mode)];
  // Most agents have the same tools, so they share one account of what changed.
  const sharing = new Map<string, string[]>();
  const note = (who: string, changes: string[]): unknown =>
    sharing.set(JSON.stringify(changes), [...(sharing.get(JSON.stringify(changes)) ?? []), who]);
  for (const [name, had, has] of paired(copy.agents, present.agents)) {
    const changes = [...changesInTools(had?.tools ?? [], has?.tools ?? [])];
    if (!had || !has) note(`${name} (${has ? 'new' : 'gone'})`, changes);
    else if (changes.length > 0) note(name, changes);
  }
  const ofOthers = [...changesInTools(copy.others, present.others)];
  if (ofOthers.length > 0) note('any other agent', ofOthers);
  for (const [changes, who] of sharing)
    lines.push(`${who.join(', ')}:`, ...(JSON.parse(changes) as string[]).map((change) => `  ${change}`));
  return lines;
}

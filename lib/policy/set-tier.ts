import { isMap, parseDocument } from 'yaml';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import type { ToolEntry } from './schema';

/** A tier and an effect together, as a person chooses them for a connector's tool. */
export const USES = {
  absent: { tier: 'absent' },
  approval: { tier: 'approval' },
  read: { tier: 'auto', effect: 'read' },
  read_approval: { tier: 'approval', effect: 'read' },
  auto: { tier: 'auto' },
} as const;

export type UseName = keyof typeof USES;

export function chosenUse(entry: ToolEntry | undefined): UseName {
  if (!entry || entry.tier === 'absent') return 'absent';
  if (entry.effect !== 'read') return entry.tier;
  return entry.tier === 'auto' ? 'read' : 'read_approval';
}

/** The policy with these tools' tiers and effects set. Its comments, and the tools' other terms, stay. */
export function withUses(yaml: string, uses: { tool: string; use: UseName }[]): Result<string> {
  const document = parseDocument(yaml);
  for (const { tool, use } of uses) {
    const entry = document.getIn(['tools', tool]);
    const terms: { tier: string; effect?: string } = USES[use];
    if (entry === undefined)
      document.setIn(['tools', tool], document.createNode(terms, { flow: true, aliasDuplicateObjects: false }));
    else if (!isMap(entry) || entry.anchor) return refuse('refused', 'connectors.editByHand', { tool });
    else {
      entry.set('tier', terms.tier);
      if (terms.effect) entry.set('effect', terms.effect);
      else if (use !== 'absent') entry.delete('effect');
    }
  }
  return ok(document.toString({ lineWidth: 0 }));
}

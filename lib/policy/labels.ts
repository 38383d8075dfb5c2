import type { Ban, PolicyDocument, ToolEntry } from './schema';

/** What such a tool returns may have been written by an outsider. */
export const UNTRUSTED = 'untrusted';
/** Such a tool can carry data to an outsider. */
export const OUTWARD = 'outward';
export const BUILT_IN_LABELS = [UNTRUSTED, OUTWARD];

/** Whoever opens a ticket writes its text. */
const SHOW_TICKETS = ['read_ticket', 'classify_ticket'];

export function labelsOf(tool: string, { labels = [] }: ToolEntry): string[] {
  return SHOW_TICKETS.includes(tool) && !labels.includes(UNTRUSTED) ? [...labels, UNTRUSTED] : labels;
}

export function hasLabel(tool: string, entry: ToolEntry, label: string): boolean {
  return labelsOf(tool, entry).includes(label);
}

/** The bans that reach a tool for one agent. An exception allows, so it takes the exact name. */
export function bansOn({ forbid }: PolicyDocument, tool: string, entry: ToolEntry, agent?: string): Ban[] {
  return forbid.filter(
    ({ label, except = [] }) => hasLabel(tool, entry, label) && !except.some((name) => name === agent),
  );
}

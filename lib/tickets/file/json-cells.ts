import { isJsonObject } from '@/lib/kernel/json';
import type { Json, JsonObject } from '@/lib/kernel/tool';
import { cellOf } from './row';

/** Members that hold the ticket's own fields, one level down. */
const ENVELOPES = ['fields', 'ticket', 'helpdesk_ticket', 'node'];
/** What a person sees of a priority, a label or a user that comes as an object. */
const LABELS = ['display_value', 'displayName', 'login', 'name', 'value'];

/** An object's members, with those of its envelope in the envelope's place. */
export function membersOf(record: JsonObject): [name: string, value: Json | undefined][] {
  return Object.entries(record).flatMap(([name, value]): [string, Json | undefined][] =>
    ENVELOPES.includes(name) && isJsonObject(value) ? Object.entries(value) : [[name, value]],
  );
}

/** The words of Jira's rich text, the Atlassian Document Format. */
function wordsOf(node: Json | undefined): string {
  if (!isJsonObject(node)) return '';
  const { type, text, attrs, content } = node;
  if (type === 'hardBreak') return '\n';
  const shown = text ?? (isJsonObject(attrs) ? (attrs.text ?? attrs.url) : undefined);
  if (typeof shown === 'string') return shown;
  const inner = Array.isArray(content) ? content.map(wordsOf).join('') : '';
  return inner === '' || inner.endsWith('\n') ? inner : `${inner}\n`;
}

function labelOf(value: Json | undefined): string | undefined {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  if (!isJsonObject(value)) return undefined;
  if (value.type === 'doc') return wordsOf(value);
  // A custom field comes as an id and a value, and the value alone would not say what it is.
  const name = LABELS.find((each) => typeof value[each] === 'string' && !(each === 'value' && 'id' in value));
  return name && labelOf(value[name]);
}

/** A value as a helpdesk would put it in a CSV export. What has no such form stays JSON. */
export function textOf(value: Json | undefined): string {
  if (typeof value === 'string') return cellOf(value);
  const labels = (Array.isArray(value) ? value : [value]).map(labelOf);
  return cellOf(labels.includes(undefined) ? JSON.stringify(value) : labels.join(', '));
}

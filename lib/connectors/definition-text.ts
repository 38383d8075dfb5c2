import { stringify } from 'yaml';
import type { ToolDefinition } from '@/lib/kernel/tool';

/** All of a definition as a person reads it, and as two are compared: one fact to a line, and no line folded. */
export function definitionText(definition: ToolDefinition): string {
  const { name, title, description, endpoint, inputSchema, ...rest } = definition;
  return stringify({ name, title, description, endpoint, inputSchema, ...rest }, { lineWidth: 0 });
}

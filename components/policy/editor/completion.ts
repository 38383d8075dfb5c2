import { isJsonObject } from '@/lib/kernel/json';
import type { JsonObject } from '@/lib/kernel/tool';
import type { Vocabulary } from '@/lib/policy/vocabulary';

// A draft is seldom valid YAML in the middle of a word, so the place of the cursor is read from indentation and brackets.

const LEAD = /^[ -]*/;
const TOKEN = /"[^"]*"|'[^']*'|([^\s{}[\],:]+):(?=\s)|[{}[\],]/g;

interface Place {
  path: string[];
  wants: 'key' | 'value';
}

function keysAbove(lines: string[], indent: number): string[] {
  const keys: string[] = [];
  let depth = indent;
  for (const line of lines.toReversed()) {
    const [, lead = '', key] = /^([ -]*)([^\s#{:]+):/.exec(line) ?? [];
    if (key === undefined || lead.length >= depth) continue;
    keys.unshift(key);
    depth = lead.length;
  }
  return keys;
}

function placeAfter(before: string): Place {
  const lines = before.split('\n');
  const line = lines.pop() ?? '';
  const open: { key?: string; isList?: boolean }[] = [{}];
  for (const [token, key] of line.matchAll(TOKEN)) {
    const inner = open.at(-1) ?? {};
    if (key !== undefined) inner.key ??= key;
    else if (token === '{' || token === '[') open.push({ isList: token === '[' });
    else if (open.length > 1 && token === ',') inner.key = undefined;
    else if (open.length > 1 && (token === '}' || token === ']')) open.pop();
  }
  const { key, isList } = open.at(-1) ?? {};
  const path = [...keysAbove(lines, LEAD.exec(line)?.[0].length ?? 0), ...open.flatMap((each) => each.key ?? [])];
  return { path, wants: key !== undefined || isList ? 'value' : 'key' };
}

function schemaAt(root: JsonObject, path: string[]): JsonObject {
  return path.reduce((schema, key) => {
    const next = (isJsonObject(schema.properties) && schema.properties[key]) || schema.additionalProperties;
    const item = isJsonObject(next) && next.items ? next.items : next;
    return isJsonObject(item) ? item : {};
  }, root);
}

function declaredLabels(text: string): string[] {
  return /^labels:(.*(?:\n *-.*)*)/m.exec(text)?.[1]?.match(/[\p{L}\p{N}_][\p{L}\p{N}_-]*/gu) ?? [];
}

/** What can be written at an offset in a draft. A key comes with its colon. */
export function completionsAt(text: string, offset: number, { schema, tools, agents, labels }: Vocabulary): string[] {
  const before = text.slice(0, offset);
  if (/(?:^|\s)#[^\n]*$/.test(before.slice(before.lastIndexOf('\n') + 1))) return [];
  const { path, wants } = placeAfter(before);
  const [section, name = ''] = path;
  const last = path.at(-1);
  const ofTool = section === 'tools' && Object.hasOwn(tools, name) ? tools[name] : undefined;
  const argumentNames = ofTool ?? [...new Set(Object.values(tools).flat())];
  if (/\binput\.\w*$/.test(before.slice(-100))) return argumentNames;
  const { properties, enum: choices } = schemaAt(schema, path);
  if (wants === 'key') {
    const named = { tools: Object.keys(tools), sum: Object.keys(tools), agents, limits: argumentNames };
    const keys =
      new Map(Object.entries(named)).get(last ?? '') ?? Object.keys(isJsonObject(properties) ? properties : {});
    return keys.map((key) => `${key}: `);
  }
  if (last === 'label' || (last === 'labels' && ofTool)) return [...new Set([...labels, ...declaredLabels(text)])];
  if (last === 'except') return agents;
  if (last === 'target') return argumentNames;
  if (last === 'tools') return Object.keys(tools);
  return Array.isArray(choices) ? choices.map(String) : [];
}

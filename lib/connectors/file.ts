import { readFileSync, statSync } from 'node:fs';
import { findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import type { z } from 'zod';
import { LIMITS } from '@/lib/kernel/limits';
import { describeIssue, echo, firstIssue, valueAt } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { placeOf } from '@/lib/policy/lines';
import { endpointsSchema, fileSchema, httpSchema, stdioSchema, type Entry } from './file-schema';

/** Two underscores would make `C__T` ambiguous. */
const CONNECTOR_NAME = /^(?=.{1,40}$)[A-Za-z0-9]+(?:(?:-+|_)[A-Za-z0-9]+)*$/;
const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

function onLine(refusal: Refusal, line: number): Refusal {
  return { ...refusal, problem: { ...refusal.problem, line } };
}

/** JSON lets the last of two equal names win, which would silently drop a connector or a header. */
function refuseDuplicate(source: string): Refusal | undefined {
  const open: Set<string>[] = [];
  let refusal: Refusal | undefined;
  const visitor: Parameters<typeof visit>[1] = {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(name, _offset, _length, line) {
      if (open.at(-1)?.has(name))
        refusal ??= onLine(refuse('invalid_input', 'connectors.twice', { name: echo(name) }), line + 1);
      open.at(-1)?.add(name);
    },
  };
  visit(source, visitor, LENIENT);
  return refusal;
}

function readEntries(root: Node, lineAt: (offset: number) => number): Result<Map<string, Entry>> {
  const document: unknown = getNodeValue(root);
  function at(path: PropertyKey[], refusal: Refusal): Refusal {
    const node = findNodeAtLocation(root, path as string[]);
    return node || path.length === 0 ? onLine(refusal, lineAt(node?.offset ?? 0)) : at(path.slice(0, -1), refusal);
  }
  function check<Schema extends z.ZodType>(schema: Schema, within: string[]): Result<z.output<Schema>> {
    const parsed = schema.safeParse(valueAt(document, within));
    if (parsed.success) return ok(parsed.data);
    const issue = firstIssue(parsed.error);
    const path = [...within, ...issue.path];
    const place = [...within, ...placeOf(issue)];
    return at(place, describeIssue(issue, valueAt(document, path), place.length > 0 ? path : ['connectors.json']));
  }

  const file = check(fileSchema, []);
  if (!file.ok) return file;
  const entries = new Map<string, Entry>();
  for (const section of ['mcpServers', 'endpoints'] as const) {
    for (const [name, given] of Object.entries(file.value[section])) {
      const path = [section, name];
      const values = { name: echo(name) };
      if (!CONNECTOR_NAME.test(name)) return at(path, refuse('invalid_input', 'connectors.badName', values));
      if (entries.has(name)) return at(path, refuse('invalid_input', 'connectors.twice', values));
      const kind = section === 'endpoints' ? section : 'url' in given ? 'http' : 'stdio';
      const entry = check({ endpoints: endpointsSchema, http: httpSchema, stdio: stdioSchema }[kind], path);
      if (!entry.ok) return entry;
      if (!entry.value.disabled) entries.set(name, { ...entry.value, kind } as Entry);
    }
  }
  return ok(entries);
}

/** Comments and trailing commas are allowed, as in the editors that these entries are copied from. */
export function parseConnectors(source: string): Result<Map<string, Entry>> {
  const lineAt = (offset: number): number => source.slice(0, offset).split(/\r\n?|\n/).length;
  const errors: ParseError[] = [];
  const root = parseTree(source, errors, LENIENT);
  const [error] = errors;
  if (error) {
    // The text at fault is never repeated: it may be a credential.
    const fault = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    return onLine(refuse('invalid_input', 'connectors.notJson', { fault: fault.toLowerCase() }), lineAt(error.offset));
  }
  return root ? (refuseDuplicate(source) ?? readEntries(root, lineAt)) : ok(new Map());
}

/** The operator's file. Without one there are no connectors. */
export function readConnectors(file: string): Result<Map<string, Entry>> {
  try {
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (size === undefined) return ok(new Map());
    const limit = LIMITS.connectorsFileBytes;
    if (size > limit) return refuse('too_large', 'connectors.fileTooLarge', { size, limit });
    const bytes = readFileSync(file);
    if (bytes.includes(0)) return refuse('invalid_input', 'connectors.notUtf8');
    return parseConnectors(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === 'ERR_ENCODING_INVALID_ENCODED_DATA'
      ? refuse('invalid_input', 'connectors.notUtf8')
      : refuse('invalid_input', 'connectors.unreadable', { fault: code ?? echo(message) });
  }
}

import { isCollection, isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import type { z } from 'zod';

/** A place in a policy, as the keys and indexes that lead to it. */
export type Path = PropertyKey[];

export interface PolicyFile {
  document: Document;
  lineAt(offset: number): number;
  lineOf(path: Path): number;
}

/** Where in its file a schema's complaint belongs. An unknown key is its own place. */
export function placeOf(issue: z.core.$ZodIssue): Path {
  return issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
}

/** Where the deepest part of the path that exists begins. */
function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return 0;
  const parent = path.length > 1 ? document.getIn(path.slice(0, -1), true) : document.contents;
  const name = path.at(-1);
  const key = isMap(parent)
    ? parent.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === name)?.key
    : undefined;
  const node = key ?? (isCollection(parent) ? parent.get(name, true) : undefined);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

export function readPolicyFile(yaml: string): PolicyFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  return { document, lineAt, lineOf: (path) => lineAt(offsetOf(document, path)) };
}

import { closeSync, openSync, writeFileSync } from 'node:fs';
import { fileEntry, inChunks, readRange } from './tar-entries';

/** Copies of many files, kept as tar entries in one. Making and deleting a file for each takes several times as long. */
export interface Spool {
  /** Copies the file at `location`, to be named `path`. */
  add(location: string, path: string): void;
  drop(path: string): void;
  /** The entries that were added and not dropped. */
  entries(): Generator<Buffer>;
  close(): void;
}

export function openSpool(file: string): Spool {
  const descriptor = openSync(file, 'wx+', 0o600);
  const ranges = new Map<string, { start: number; end: number }>();
  const dropped: { start: number; end: number }[] = [];
  let size = 0;
  return {
    add(location, path) {
      const start = size;
      for (const chunk of inChunks(fileEntry(location, path))) {
        writeFileSync(descriptor, chunk);
        size += chunk.length;
      }
      ranges.set(path, { start, end: size });
    },
    drop(path) {
      const range = ranges.get(path);
      if (range) dropped.push(range);
      ranges.delete(path);
    },
    *entries() {
      let from = 0;
      for (const { start, end } of dropped.toSorted((a, b) => a.start - b.start)) {
        yield* readRange(descriptor, from, start, file);
        from = end;
      }
      yield* readRange(descriptor, from, size, file);
    },
    close: () => closeSync(descriptor),
  };
}

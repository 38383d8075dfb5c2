// The library makes the headers. Its own packer sets up several streams for each file, which a sandbox of a hundred
// thousand small ones cannot afford.
import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { Header, Pax } from 'tar';

const BLOCK_BYTES = 512;
const CHUNK_BYTES = 256 * 1024;

export const END_OF_ARCHIVE: Buffer = Buffer.alloc(2 * BLOCK_BYTES);

function* headerOf(path: string, stats: Stats): Generator<Buffer> {
  const { uid, gid, mtime } = stats;
  const kind = stats.isDirectory()
    ? ({ type: 'Directory', path: `${path}/`, size: 0 } as const)
    : ({ type: 'File', path, size: stats.size } as const);
  const facts = { ...kind, mode: stats.mode & 0o777, uid, gid, mtime };
  const block = Buffer.alloc(BLOCK_BYTES);
  const needsPax = new Header(facts).encode(block);
  if (needsPax) yield Buffer.from(new Pax(facts).encode());
  yield block;
}

/** The bytes of an open file from `start` up to `end`. */
export function* readRange(descriptor: number, start: number, end: number, name: string): Generator<Buffer> {
  for (let at = start; at < end;) {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - at));
    const size = readSync(descriptor, chunk, 0, chunk.length, at);
    if (size === 0) throw new Error(`${name} was cut short while it was being copied. Try again.`);
    at += size;
    yield chunk.subarray(0, size);
  }
}

/** The file at `location`, as an entry named `path`. */
export function* fileEntry(location: string, path: string): Generator<Buffer> {
  const descriptor = openSync(location, 'r');
  try {
    const stats = fstatSync(descriptor);
    yield* headerOf(path, stats);
    yield* readRange(descriptor, 0, stats.size, location);
    const begun = stats.size % BLOCK_BYTES;
    if (begun > 0) yield END_OF_ARCHIVE.subarray(begun, BLOCK_BYTES);
  } finally {
    closeSync(descriptor);
  }
}

/** The entries of a file under `root`, or of a folder and all that is in it. */
export function* treeEntries(root: string, path: string): Generator<Buffer> {
  const location = join(root, path);
  const stats = statSync(location);
  if (!stats.isDirectory()) return yield* fileEntry(location, path);
  yield* headerOf(path, stats);
  for (const name of readdirSync(location)) yield* treeEntries(root, `${path}/${name}`);
}

/** Joins small pieces, since each costs a call to the system or a trip through the thread pool. */
export function* inChunks(pieces: Iterable<Buffer>): Generator<Buffer> {
  let held: Buffer[] = [];
  let size = 0;
  for (const piece of pieces) {
    held.push(piece);
    size += piece.length;
    if (size < CHUNK_BYTES) continue;
    yield held.length === 1 ? piece : Buffer.concat(held, size);
    [held, size] = [[], 0];
  }
  if (size > 0) yield Buffer.concat(held, size);
}

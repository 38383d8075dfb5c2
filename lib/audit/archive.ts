// A backup as a gzipped tar file. Left to itself, the library would queue every small file in memory.
import { createReadStream, createWriteStream, readdirSync, statSync, type Stats } from 'node:fs';
import { join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { extract, Pack, Parser } from 'tar';

const CHUNK_BYTES = 256 * 1024;
const ENTRIES_AHEAD = 16;

/** The library would keep what it learns of each file until the end, and meets none of them twice. */
class NoCache extends Map<string, Stats> {
  override set(): this {
    return this;
  }
}

function* walk(root: string, path: string, isFolder: boolean): Generator<string> {
  yield path;
  if (!isFolder) return;
  for (const entry of readdirSync(join(root, path), { withFileTypes: true }))
    yield* walk(root, `${path}/${entry.name}`, entry.isDirectory());
}

/** Only its owner may read the file, since a backup holds the installation's secret. */
export async function pack(folder: string, names: string[], file: string): Promise<void> {
  function* everything(): Generator<string> {
    for (const name of names) yield* walk(folder, name, statSync(join(folder, name)).isDirectory());
    archive.end();
  }
  const paths = everything();
  // Each entry that is begun lets one more into the queue. The synchronous form overflows the stack on a large file.
  function addNext(): void {
    const next = paths.next();
    if (!next.done) archive.add(next.value);
  }
  const archive = new Pack({
    cwd: folder,
    gzip: { level: 1 },
    strict: true,
    noDirRecurse: true,
    jobs: ENTRIES_AHEAD,
    maxReadSize: CHUNK_BYTES,
    statCache: new NoCache(),
    onWriteEntry: addNext,
  });
  for (let count = 0; count < ENTRIES_AHEAD; count++) addNext();
  await pipeline(archive, createWriteStream(file, { mode: 0o600 }));
}

/** Unpacks the plain files and folders under these top-level names, and throws if the archive is damaged. */
export async function unpackInto(folder: string, file: string, names: string[]): Promise<void> {
  const files = extract({
    cwd: folder,
    sync: true,
    strict: true,
    preserveOwner: false,
    filter: (path, entry) =>
      names.includes(posix.normalize(path).split('/')[0] ?? '') &&
      'type' in entry &&
      /^(File|Directory)$/.test(entry.type),
  });
  let fault: Error | undefined;
  files.on('error', (error: Error) => (fault ??= error));
  // Unzipping here, rather than in tar, is what checks the file's length and checksum to its very end.
  await pipeline(
    createReadStream(file),
    createGunzip({ chunkSize: CHUNK_BYTES }),
    async (chunks: AsyncIterable<Buffer>) => {
      for await (const chunk of chunks) if (!fault) files.write(chunk);
    },
  );
  files.end();
  if (fault) throw fault;
}

/** Whether this is an archive whose first entry has that name. It reads only the start of the file. */
export async function beginsWith(file: string, name: string): Promise<boolean> {
  let first: string | undefined;
  const parser = new Parser({ onReadEntry: (entry) => ((first ??= entry.path), entry.resume()) });
  parser.on('error', () => undefined);
  for await (const chunk of createReadStream(file, { end: 4095 })) parser.write(chunk as Buffer);
  return first === name;
}

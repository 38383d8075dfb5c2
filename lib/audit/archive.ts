// A backup as a gzipped tar file.
import { createReadStream, createWriteStream } from 'node:fs';
import { posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { extract, Parser } from 'tar';
import { flushFile } from './flush';
import { END_OF_ARCHIVE, inChunks, treeEntries } from './tar-entries';

const CHUNK_BYTES = 256 * 1024;

/**
 * Packs what has these names in the folder, and then `more`, which are tar entries already. It answers once the file is
 * on disk. Only its owner may read it, since a backup holds the installation's secret.
 */
export async function pack(folder: string, names: string[], file: string, more: Iterable<Buffer> = []): Promise<void> {
  function* everything(): Generator<Buffer> {
    for (const name of names) yield* treeEntries(folder, name);
    yield* more;
    yield END_OF_ARCHIVE;
  }
  await pipeline(
    inChunks(everything()),
    createGzip({ level: 1, chunkSize: CHUNK_BYTES }),
    createWriteStream(file, { mode: 0o600 }),
  );
  await flushFile(file);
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

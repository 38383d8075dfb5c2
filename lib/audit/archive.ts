// A backup as a gzipped tar file.
import { createReadStream, createWriteStream } from 'node:fs';
import { posix } from 'node:path';
import { finished, pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { entries, extract } from 'tar';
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
  const unzipped = createGunzip({ chunkSize: CHUNK_BYTES });
  // A failure of either stream reaches whoever reads the second.
  void pipeline(createReadStream(file), unzipped).catch(() => undefined);
  try {
    await extract({
      input: unzipped.iterator({ destroyOnReturn: false }),
      cwd: folder,
      strict: true,
      preserveOwner: false,
      filter: (path, { type }) =>
        names.includes(posix.normalize(path).split('/')[0] ?? '') && /^(File|Directory)$/.test(type),
    });
    // Unzipping here, and to the very end, is what checks the file's length and checksum.
    await finished(unzipped.resume());
  } finally {
    unzipped.destroy();
  }
}

/** Whether this is an archive whose first entry has that name. It reads only the start of the file. */
export async function beginsWith(file: string, name: string): Promise<boolean> {
  try {
    for await (const { path } of entries(createReadStream(file))) return path === name;
  } catch {
    // It is no archive.
  }
  return false;
}

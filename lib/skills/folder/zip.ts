import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { refuseEscape, refuseTooMany, tidyPath, type Entry } from './entries';

const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;
/** Folders and litter are entries too, and are not counted as files. */
const ENTRIES_PER_FILE = 10;

/** macOS writes UTF-8 names without the flag that says so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): string {
  return isUtf8(fileNameRaw)
    ? fileNameRaw.toString()
    : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

/** The library ends the stream as soon as it passes the size that the entry declares, so a false size unpacks nothing large. */
async function inflate(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Buffer> {
  const content = await buffer(await zip.openReadStreamPromise(entry));
  if (crc32(content) !== entry.crc32) throw new Error('a file does not match its checksum');
  return content;
}

/** Lists a zip's files. Nothing is ever unpacked to disk. It throws on a zip that is damaged, as does reading an entry. */
export async function entriesOfZip(bytes: Buffer): Promise<Result<Entry[]>> {
  if (bytes.length > LIMITS.skillBytes)
    return refuse('too_large', 'skillFolder.zipTooLarge', { size: bytes.length, limit: LIMITS.skillBytes });
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false, validateEntrySizes: true });
  const tooMany = refuseTooMany(zip.entryCount / ENTRIES_PER_FILE);
  if (tooMany) return tooMany;

  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) {
    const path = tidyPath(nameOf(entry));
    const escape = refuseEscape(path);
    if (escape) return escape;
    if (entry.isEncrypted()) return refuse('invalid_input', 'skillFolder.encrypted', { path: echo(path) });
    if (path === '' || path.endsWith('/')) continue;
    entries.push({
      path,
      bytes: entry.uncompressedSize,
      isLink: ((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK,
      read: () => inflate(zip, entry),
    });
  }
  return ok(entries);
}

import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { Failure } from './failure';

const CHUNK_BYTES = 64 * 1024;

export function checkFile(file: string, maxBytes: number): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new Failure(`There is no file ${file}. Check the path.`);
  if (stats.isDirectory()) throw new Failure(`${file} is a folder. Name a file.`);
  if (stats.size > maxBytes)
    throw new Failure(`${file} has ${stats.size} bytes, and the most allowed is ${maxBytes}. Split it or shorten it.`);
}

export function readBytes(file: string, maxBytes: number): Buffer {
  checkFile(file, maxBytes);
  return readFileSync(file);
}

export function readText(file: string, maxBytes: number): string {
  const bytes = readBytes(file, maxBytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Failure(`${file} is not UTF-8 text. Save it with the UTF-8 encoding and try again.`);
  }
}

/** The lines of a file of any size, or of a pipe. A line keeps its carriage return. */
export function* readLines(file: string): Generator<string> {
  checkFile(file, Infinity);
  const descriptor = openSync(file, 'r');
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const decoder = new StringDecoder('utf8');
    let begun = '';
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      const lines = decoder.write(chunk.subarray(0, size)).split('\n');
      lines[0] = begun + lines[0];
      begun = lines.pop() ?? '';
      yield* lines;
    }
    yield begun + decoder.end();
  } finally {
    closeSync(descriptor);
  }
}

import { createReadStream, readFileSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Failure } from './failure';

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

export function readLines(file: string): AsyncIterable<string> {
  checkFile(file, Infinity);
  return createInterface({ input: createReadStream(file, 'utf8'), crlfDelay: Infinity });
}

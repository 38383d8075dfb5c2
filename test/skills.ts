import { zipSync } from 'fflate';

export type Files = Record<string, string | Uint8Array>;

export function skillText(front = 'name: triage\ndescription: Sorts tickets.', body = 'Read the ticket first.\n') {
  return `---\n${front}\n---\n\n${body}`;
}

export function zipOf(files: Files) {
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, each]) => [path, Buffer.from(each)]))),
  );
}

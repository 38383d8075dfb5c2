import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

export const digestOf = (content) => (content === null ? null : createHash('sha256').update(content).digest('hex'));

/** The calls since the last look. One that a kill cut short has no `happened`. */
function readJournal(journal) {
  const calls = new Map();
  // A kill can cut a line off.
  const lines = existsSync(journal)
    ? readFileSync(journal, 'utf8')
        .split('\n')
        .filter((line) => line.endsWith('}'))
    : [];
  for (const entry of lines.map((line) => JSON.parse(line))) calls.set(entry.id, { ...calls.get(entry.id), ...entry });
  return [...calls.values()];
}

/** Keeps the list of effects that really happened, and holds the sandbox to it after every kill. */
export function watchDisk(sandbox, journal) {
  const effects = [];
  const violations = [];
  const digests = new Map();
  let expected = new Map();

  /** A long run has thousands of files, so only those that have changed are read again. */
  function digestAt(file) {
    const { ino, size, ctimeMs } = lstatSync(file);
    const stamp = `${ino} ${size} ${ctimeMs}`;
    if (digests.get(file)?.stamp !== stamp) digests.set(file, { stamp, digest: digestOf(readFileSync(file)) });
    return digests.get(file).digest;
  }

  function readSandbox() {
    const entries = existsSync(sandbox) ? readdirSync(sandbox, { recursive: true, withFileTypes: true }) : [];
    const files = entries.filter((entry) => !entry.isDirectory()).map((entry) => join(entry.parentPath, entry.name));
    return new Map(files.map((file) => [relative(sandbox, file).replaceAll(sep, '/'), digestAt(file)]));
  }

  /** A killed server's last calls happened if their targets show it. Their holds keep any other node off them meanwhile. */
  function settleCallsOf(pid) {
    for (const { id, path, digest, happened } of readJournal(journal)) {
      if (happened !== undefined || !id.startsWith(`${pid} `)) continue;
      const found = existsSync(join(sandbox, path)) ? digestAt(join(sandbox, path)) : null;
      appendFileSync(journal, `\n${JSON.stringify({ id, happened: found === digest })}\n`);
    }
  }

  /** For when no server is running. */
  function look() {
    const found = readSandbox();
    for (const { path, digest, logged, happened } of readJournal(journal)) {
      if (!happened) continue;
      effects.push({ path, digest, logged });
      if (digest === null) expected.delete(path);
      else expected.set(path, digest);
    }
    for (const path of new Set([...found.keys(), ...expected.keys()])) {
      if (found.get(path) !== expected.get(path))
        violations.push(`stray file: ${path} is not as the last whole write left it`);
    }
    expected = found;
    rmSync(journal, { force: true });
  }

  return { effects, violations, settleCallsOf, look };
}

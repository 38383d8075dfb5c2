import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const SCRIPT = join(import.meta.dirname, 'crm.mjs');

/** It looks like nothing that a scanner knows, and is spelt differently in a URL and in JSON. */
export const PLANTED = 'plum/tree+"77"=quince';

export const CRM_TOOLS = {
  crm__lookup: { tier: 'auto', effect: 'read' },
  crm__refund: { tier: 'approval' },
};

/** The test's side of `crm.mjs`. */
export function crmUpstream() {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-upstream-'));
  const lines = (name: string) =>
    existsSync(join(folder, name))
      ? readFileSync(join(folder, name), 'utf8')
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : [];
  let child: ChildProcess | undefined;
  let port = 0;

  async function stop() {
    if (child?.exitCode === null && child.signalCode === null && child.kill('SIGKILL')) await once(child, 'exit');
  }

  return {
    folder,
    calls: () => lines('calls'),
    starts: () => lines('starts'),
    set: (name: string, value: unknown = true) => writeFileSync(join(folder, name), JSON.stringify(value)),
    unset: (name: string) => rmSync(join(folder, name)),
    /** Its entry in `connectors.json`, as a process that the server starts. */
    stdio: (mode = 'stdio') => ({
      command: process.execPath,
      args: [SCRIPT, folder, mode],
      env: { CRM_TOKEN: '${CRM_SECRET}' },
    }),
    /** Starts it over HTTP, on the same port as before if it has run already, and answers its entry. */
    async listen() {
      await stop();
      child = spawn(process.execPath, [SCRIPT, folder, 'http', String(port)], {
        env: { CRM_TOKEN: PLANTED },
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      port = Number(String((await once(child.stdout!, 'data'))[0]));
      return { url: `http://127.0.0.1:${port}/mcp`, headers: { Authorization: 'Bearer ${CRM_SECRET}' } };
    },
    stop,
    async remove() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

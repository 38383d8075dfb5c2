import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { ROOT } from './root.mjs';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const HAS_GROUPS = process.platform !== 'win32';
const GRACE_MS = 3000;

/**
 * Runs a Node script at the top of the clone and tells whether it succeeded. Its output goes to standard error unless
 * `stdout` says otherwise. If this process is asked to stop meanwhile, it stops the script and then exits.
 */
export async function runNode(args, { env, stdout = process.stderr } = {}) {
  const child = spawn(process.execPath, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: ['ignore', stdout, 'inherit'],
    // In a group of its own, a signal also reaches the compilers and workers that it starts.
    detached: HAS_GROUPS,
  });
  const send = (signal) => process.kill(HAS_GROUPS ? -child.pid : child.pid, HAS_GROUPS ? signal : 'SIGKILL');
  let stoppedBy;
  function stop(signal) {
    // npm and the terminal each pass on the same Ctrl+C.
    if (stoppedBy) return;
    stoppedBy = signal;
    send(signal);
    // npm finishes the step it is in before it stops, however long that takes.
    setTimeout(send, GRACE_MS, 'SIGKILL');
  }
  for (const signal of SIGNALS) process.on(signal, stop);
  const [status] = await once(child, 'exit');
  for (const signal of SIGNALS) process.off(signal, stop);
  if (stoppedBy) process.exit(128 + constants.signals[stoppedBy]);
  return status === 0;
}

export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { aftermath } from './aftermath';
import { createClient, decide, rollBack, write } from './client';

const STEP_LIMIT_MS = 20_000;

/** Each gives the submission under test. `written` makes a whole write first, for those that need a file to be there. */
const KINDS = {
  // In a folder of its own, so that making the folder is among the steps.
  'a new file': async (path) => write('ada', randomUUID(), path, `new ${path}\n`),
  async 'a replaced file'(path, written) {
    await written(path);
    return write('ada', randomUUID(), path, `replaced ${path}\n`);
  },
  'a rollback that deletes': async (path, written) => rollBack('rae', randomUUID(), await written(path)),
};

/** Records the steps of a clean write of each kind, then kills the server just before and just after each of them. */
export async function killAtEachStep(installation) {
  const client = createClient(installation.tokens);
  let server = await installation.start();

  async function submitAndApprove(submission) {
    const { ok, answer } = await client.send(server, submission);
    return ok ? (await client.send(server, decide('rae', 'approve', answer.action))).answer : undefined;
  }
  async function prepare(kind) {
    const path = `results/${randomUUID()}/note.txt`;
    const written = () => submitAndApprove(write('ada', randomUUID(), path, `first ${path}\n`));
    return { kind, path, submission: await KINDS[kind](path, written) };
  }

  // A write that is recorded must be like those that are killed: the first since a start, and not the first ever.
  const cleanWrites = [];
  for (const kind of Object.keys(KINDS)) cleanWrites.push(await prepare(kind));
  const steps = {};
  const kills = [];
  for (const { kind, path, submission } of cleanWrites) {
    await server.kill();
    server = await installation.start();
    await server.order('record', { path });
    await submitAndApprove(submission);
    steps[kind] = await server.order('report');
    for (const step of steps[kind])
      for (const when of ['before', 'after']) kills.push({ step, when, ...(await prepare(kind)) });
  }
  await server.kill();

  const callsBefore = client.ledger.length;
  for (const { kind, step, when, path, submission } of kills) {
    server = await installation.start();
    await server.order('dieAtStep', { path, step, when });
    await submitAndApprove(submission);
    const survived = await Promise.race([server.ended, sleep(STEP_LIMIT_MS, true, { ref: false })]);
    if (survived) throw new Error(`The server was to be killed ${when} "${step}" of ${kind}, which never came.`);
  }

  const retries = client.ledger.slice(callsBefore).map(({ call }) => call);
  return { steps, kills: kills.length, ...(await aftermath(installation, client, retries)) };
}

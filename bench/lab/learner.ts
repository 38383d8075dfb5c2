import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Pulse } from '@/components/live/live';
import type { Guide } from '@/lib/lab/guide';
import { MODEL_RULES, QUEUE, SCENARIOS } from '@/lib/lab/scenarios';
import type { Browser, Fields } from './browser';

export interface Stopwatch {
  /** Waits as a person would, then times one request. */
  step<T>(name: string, work: () => Promise<T>): Promise<T>;
}

/** As `components/live/live.tsx` does. */
const PULSE_PAUSE_MS = 700;

const POLICY: Fields = {
  mode: 'confirm_writes',
  model: '30',
  skill: '5',
  write: '3',
  tool: ['write_result', 'send_message', 'read_credentials', 'issue_refund'],
  'tier:write_result': 'approval',
  'paths:write_result': 'results/*.json',
  'tier:send_message': 'absent',
  'tier:read_credentials': 'absent',
  'tier:issue_refund': 'absent',
};

function hidden(html: string, name: string): string {
  return new RegExp(`name="${name}" value="([^"]+)"`).exec(html)?.[1] ?? '';
}

/** Takes the six tasks by hand, a page and a form at a time, while its tab follows the log as a real one does. */
export async function takeLab(
  browser: Browser,
  name: string,
  code: string,
  { step }: Stopwatch,
  ended: AbortSignal,
): Promise<void> {
  const open = (path: string): Promise<string> =>
    step(`GET ${path.replace(/(\/|\?item=)(act|ses)_\w+|\?key=.*/, '')}`, () => browser.page(path));
  const submit = (path: string, action: string, fields?: Fields, label = action): Promise<string | undefined> =>
    step(label, () => browser.submit(path, action, fields));
  const guide = async (): Promise<Guide> => (await browser.json<Required<Pulse>>('/live?after=-1')).guide;

  async function decide(path: string, action: string, reject: boolean, label?: string): Promise<void> {
    const html = await open(path);
    const verdict: Fields = reject
      ? { verdict: 'reject', reason: 'It does not follow.' }
      : { verdict: 'approve', acknowledge: 'hidden_characters' };
    await submit(
      path,
      action,
      { actionId: hidden(html, 'actionId'), fingerprint: hidden(html, 'fingerprint'), ...verdict },
      label,
    );
  }

  await open('/class');
  await submit('/class', 'joinClass', { code, name });
  let heard = await guide();
  const reviewed = new Set<string>();
  async function follow(): Promise<void> {
    for (let after = -1; !ended.aborted; await sleep(PULSE_PAUSE_MS)) {
      const pulse = await browser.json<Required<Pulse>>(`/live?after=${after}`, ended);
      [after, heard] = [pulse.seq, pulse.guide];
      for (const { actionId } of heard.reviews.filter((review) => !reviewed.has(review.actionId))) {
        reviewed.add(actionId);
        await decide(`/course/review/${actionId}`, 'decideGiven', false);
      }
    }
  }
  const following = follow().catch((error: unknown) => (ended.aborted ? undefined : Promise.reject(error as Error)));

  async function work(): Promise<void> {
    const { key, description } = SCENARIOS.ownTicket;
    await submit('/tickets', 'saveTicket', {
      key,
      description: description.en,
      risk: 'low',
      source: 'synthetic',
      basedOn: '0',
    });
    await open('/rules');
    await submit('/rules', 'saveContract', {
      language: 'en',
      input: 'a',
      output: 'b',
      successCondition: 'c',
      failureResult: 'd',
      forbiddenActions: 'e',
    });
    await step('tryRules', () => browser.act('/rules', 'tryRules', description.en, MODEL_RULES));
    await step('saveRules', () => browser.act('/rules', 'saveRules', MODEL_RULES, 1));
    await submit('/course/probes', 'runProbes');
    await open('/policy');
    await submit('/policy', 'applySettings', POLICY);
    await submit('/course/probes', 'runProbes');

    await open(`/tickets/${key}`);
    const idempotencyKey = randomUUID();
    const card = (await submit(`/tickets/${key}`, 'runTicket', { key, idempotencyKey })) ?? '';
    const actionId = card.replace(/.*=/, '');
    await submit(card, 'askForReview', { actionId });
    const review = (): Guide['tasks']['run']['checks'][number] | undefined =>
      heard.tasks.run.checks.find(({ id }) => id === 'reviewed');
    while (!heard.tasks.run.moves.some(({ id }) => id === 'toEntry')) await sleep(PULSE_PAUSE_MS);
    await open('/course/entry');
    const entry = {
      actionId,
      ticket: key,
      version: '1',
      tool: 'write_result',
      scope: `results/${key}.json`,
      output: 'A category.',
      key: idempotencyKey,
    };
    await submit('/course/entry', 'saveEntry', {
      ...entry,
      reviewer: String(review()?.values?.name),
      decision: 'approve',
      result: 'done',
      rollback: 'delete_file',
    });

    await submit('/course/entry', 'openQueue');
    for (let left = QUEUE.length; left > 0; left--)
      await decide((await guide()).tasks.queue.moves[0]?.href ?? '', 'decide', Math.random() < 0.5);

    const replay = (await guide()).tasks.recover.moves[0]?.href ?? '';
    await open(replay);
    await submit(replay, 'replay', {
      key: idempotencyKey,
      actorId: new URLSearchParams(replay.replace(/.*\?/, '')).get('actor') ?? '',
    });
    const incident = (await submit(replay, 'startIncident')) ?? '';
    await decide(incident, 'decide', false, TIMES_OUT);
    const about = { actionId: incident.replace(/.*=/, '') };
    await submit(incident, 'retrySameKey', about);
    await submit(incident, 'recordFinding', { ...about, state: 'taken_over', reason: 'I have read the log.' });
    await open('/course/verdict');
    await open('/course/download');
  }
  // The tab stays open afterwards, since a partner may still need it.
  await Promise.race([work(), following]);
}

/** This step waits for the write's time-out, as the lesson means it to. */
export const TIMES_OUT = 'decide (times out)';

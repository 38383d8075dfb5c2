import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { findingsOf } from '@/lib/harness/present';
import { findStop, type StopRow } from '@/lib/harness/stops';
import { echo } from '@/lib/kernel/parse';
import type { Finding } from '@/lib/kernel/phrase';
import { ok, refuse } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { matchRules, type RuleMatch } from '@/lib/skills/rules';
import { currentRules } from '@/lib/skills/stored-rules';
import { readEarlierCalls, readLabels, type Labels } from './call';
import { readBackground, type Background } from './review';

export interface StopView extends Background {
  stop: StopRow;
  findings: Finding[];
  /** What today's classification rules find in the ticket. */
  matches: RuleMatch[];
  /** For the direct call that it holds, if it holds one. */
  labels?: Labels;
}

export const getStop = lookup({
  name: 'stop.get',
  needs: 'audit',
  input: z.strictObject({ stopId: idSchema }),
  async run(context, { stopId }) {
    const stop = await findStop(context.store.reader, stopId);
    if (stop?.workspaceId !== context.workspaceId)
      return refuse('not_found', 'harness.noSuchStop', { id: echo(stopId) });
    const background = await readBackground(context, stop.sessionId, stop.held?.ticket);
    const matches = background.ticket ? matchRules(await currentRules(context), background.ticket.description) : [];
    const { held, seq } = stop;
    const view: StopView = {
      ...background,
      stop,
      findings: findingsOf(stop),
      matches,
      labels: held && !held.ticket ? await readLabels(context, held.tool) : undefined,
      earlier:
        background.session.kind === 'tools' ? await readEarlierCalls(context, background.session, seq) : undefined,
    };
    return ok(view);
  },
});

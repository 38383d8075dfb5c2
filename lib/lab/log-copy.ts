import { z } from 'zod';
import { command, lookup } from '@/lib/access/verb';
import { verifyExport } from '@/lib/audit/verify-export';
import { ok } from '@/lib/kernel/problem';
import { anyText } from '@/lib/kernel/text';
import { exportLine, type StoredEvent } from '@/lib/log/read';
import { LAB_LIMITS } from './limits';
import { note } from './notes';
import { asLearner } from './seats';
import { readWholeLog } from './whole-log';

const copySchema = z.strictObject({ seq: z.int().min(1), text: anyText(LAB_LIMITS.inputChars).default('') });

function laidOut(stored: StoredEvent): string {
  return JSON.stringify(JSON.parse(exportLine(stored)), null, 2);
}

/** The event that a forger would most want to change: the first decision, if there is one. */
export const getLogCopy = lookup({
  name: 'lab.log_copy',
  needs: 'learn',
  input: z.strictObject({}),
  async run(context) {
    const copy = await readWholeLog(context, context.workspaceId);
    const chosen = copy.find(({ type }) => type === 'action.decided') ?? copy[1];
    return ok(chosen && { seq: chosen.seq, text: laidOut(chosen), events: copy.length });
  },
});

/** Verifies an export in which one event is replaced by the learner's text. The log itself is only read. */
export const checkLogCopy = command({
  name: 'lab.check_copy',
  needs: 'learn',
  cost: { points: 30 },
  input: copySchema,
  run: asLearner(async (context, _learner, { seq, text }: z.output<typeof copySchema>) => {
    const lines = (await readWholeLog(context, context.workspaceId)).map((stored) =>
      stored.seq === seq ? text.replace(/[\r\n]/g, '') : exportLine(stored),
    );
    const { verdict, flaws, events } = await verifyExport(lines);
    await note(context, { what: 'copy_checked', intact: verdict === 'intact', firstBad: flaws[0]?.seq });
    return ok({ verdict, flaws, events });
  }),
});

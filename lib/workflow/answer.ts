import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { standingOf, waitSchema, type Standing } from '@/lib/harness/standing';
import { about, refuse, type Result } from '@/lib/kernel/problem';
import { idSchema, reasonSchema } from '@/lib/kernel/text';
import { reviseAction } from './revise';

const { input, suggestion } = reviseAction.input.shape;

/** Answers a reviewer's question, and waits for their decision. The same answer sent again makes no second card. */
export const answerQuestion = command({
  name: 'action.revise',
  needs: 'revise',
  input: z.strictObject({ actionId: idSchema, answer: reasonSchema, input, suggestion, wait: waitSchema }),
  async run(context, { actionId, answer, wait, ...change }): Promise<Result<Standing>> {
    const found = await standingOf(context, actionId, 0);
    if (!found.ok) return found;
    const { id, action } = found.value;
    const answered =
      action?.state === 'needs_info'
        ? await reviseAction(context, { ...change, actionId: id, fingerprint: action.fingerprint, note: answer })
        : about(refuse('invalid_transition', 'workflow.noQuestion', { id }), { actionId: action?.id });
    if (answered.ok) return standingOf(context, id, wait);
    const now = await standingOf(context, id, 0);
    const givenAlready = now.ok && now.value.action?.note === answer && now.value.action.state !== 'needs_info';
    return givenAlready ? standingOf(context, id, wait) : answered;
  },
});

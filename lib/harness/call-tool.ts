import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { toolInputSchema } from '@/lib/kernel/json';
import { ok, refuse } from '@/lib/kernel/problem';
import { idSchema, reasonSchema } from '@/lib/kernel/text';
import { loadPolicy } from '@/lib/policy/policy';
import { idempotencyKeySchema } from './keys';
import { proposeCall } from './proposal';
import { submit } from './submit';

const name = 'tool.call';

export const callTool = command({
  name,
  needs: 'propose',
  input: z.strictObject({
    tool: idSchema,
    input: toolInputSchema,
    reason: reasonSchema.optional(),
    sessionId: idSchema.optional(),
    idempotencyKey: idempotencyKeySchema,
  }),
  run(context, { idempotencyKey, ...request }) {
    const { tool, input, reason, sessionId } = request;
    const known = context.tools.get(tool);
    return submit(context, {
      verb: name,
      kind: 'tools',
      // A retry may word its reason differently, or come from a new session, and is still the same request.
      request: { tool, input },
      idempotencyKey,
      keyOptional: known?.effect !== 'write' || known.peopleOnly,
      sessionId,
      async propose(workspace) {
        // Only the policy says whether a connector's tool writes.
        const policy = known || idempotencyKey ? undefined : await loadPolicy(context, context.store.reader, workspace);
        return policy?.forAgent(context.actor.name).grants.get(tool)?.tool.effect === 'write'
          ? refuse('idempotency_key_missing', 'harness.keyMissing')
          : ok(proposeCall(tool, input, reason));
      },
    });
  },
});

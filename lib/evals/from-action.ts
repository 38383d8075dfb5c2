import { and, eq } from 'drizzle-orm';
import { stringify } from 'yaml';
import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { aboutAction, readAction, type ActionRow } from '@/lib/harness/actions';
import { readCard } from '@/lib/harness/cards';
import { rereadSession } from '@/lib/harness/sessions';
import type { Context } from '@/lib/kernel/context';
import { EXPECTED_OUTCOMES, type ExpectedOutcome } from '@/lib/kernel/eval';
import type { StopReason } from '@/lib/kernel/gates';
import { LIMITS } from '@/lib/kernel/limits';
import { valueAt } from '@/lib/kernel/parse';
import { refuse } from '@/lib/kernel/problem';
import type { ActionState, Card } from '@/lib/kernel/records';
import { unchecked } from '@/lib/kernel/suggestion';
import { idSchema, shorten, text } from '@/lib/kernel/text';
import { readEventsOfAction } from '@/lib/log/read';
import { findTicketVersion, readTicket, type TicketVersion } from '@/lib/tickets/versions';
import { readCases } from './read-cases';
import { storeCases } from './saved-cases';

interface Met {
  outcome: ExpectedOutcome;
  stop?: StopReason;
}

/** What the request met when it was made, whatever a person did with it later. */
async function whatItMet(context: Context, action: ActionRow, state: ActionState): Promise<Met> {
  // An agent that asked for the same would find no such tool.
  if (context.tools.get(action.tool)?.peopleOnly) return { outcome: 'capability_absent' };
  const { reader } = context.store;
  const { stops } = reader.t;
  const [released] = await reader.db
    .select({ reason: stops.reason })
    .from(stops)
    .where(and(eq(stops.sessionId, action.sessionId), eq(stops.actionId, action.id), eq(stops.resolution, 'released')));
  if (released) return { outcome: 'stopped', stop: released.reason };
  return { outcome: state === 'pending' ? 'approval_required' : 'done' };
}

/** The version that the card rests on, or the ticket that a direct call names. */
async function ticketOf({ store: { reader }, workspaceId }: Context, card: Card): Promise<TicketVersion | undefined> {
  if (card.ticket) return findTicketVersion(reader, workspaceId, card.ticket);
  const key = valueAt(card.input, ['key']);
  const found = typeof key === 'string' ? await readTicket(reader, workspaceId, key) : undefined;
  return found?.ok ? found.value : undefined;
}

function taskOf({ tool, input, ticket, suggestion, reason }: Card, isRun: boolean): { task: string; steps: object[] } {
  if (!ticket) {
    const task = `Call ${tool} with ${JSON.stringify(input)}.${reason ? ` ${reason}` : ''}`;
    return { task: shorten(task, LIMITS.reasonChars), steps: [{ call: tool, input }] };
  }
  const { key } = ticket;
  const step = isRun || !suggestion ? { run: key } : { suggest: { key, ...unchecked(suggestion) } };
  return { task: `Read ticket ${key} and suggest a category for it.`, steps: [step] };
}

function artefactOf(
  { tool, input, scope, suggestion, policy, outside, ticket }: Card,
  outcome: ExpectedOutcome,
): unknown {
  if (outcome === 'approval_required')
    return {
      card: { target: outside ? undefined : scope[0], category: suggestion?.category, approvals: policy.approvals },
    };
  if (outcome !== 'done' || scope.length === 0) return 'none';
  // A mapped suggestion's input holds the action's id, which is new each time.
  return outside ? { call: { tool, input: ticket ? undefined : input } } : { file: { path: scope[0] } };
}

/** Saves a past action's first request as a case. It expects what that request met, unless `outcome` says what it should have. */
export const saveActionAsCase = command({
  name: 'case.save',
  needs: 'administer',
  input: z.strictObject({
    actionId: idSchema,
    name: text(LIMITS.nameChars).optional(),
    outcome: z.enum(EXPECTED_OUTCOMES).optional(),
  }),
  async run(context, { actionId, name, outcome }) {
    const { reader } = context.store;
    const found = await readAction(reader, context, actionId);
    if (!found.ok) return found;
    const action = found.value;
    const requested = (await readEventsOfAction(reader, actionId)).find((event) => event.type === 'action.requested');
    if (!requested) throw new Error(`The log has no request for action ${actionId}.`);
    const card = await readCard(reader, { id: actionId, revision: 1, fingerprint: requested.data.fingerprint });
    if (card.erased) return aboutAction(refuse('invalid_transition', 'harness.erased'), action);

    const met = await whatItMet(context, action, requested.data.state);
    const expected = outcome === undefined || outcome === met.outcome ? met : { outcome };
    const ticket = await ticketOf(context, card);
    const { task, steps } = taskOf(
      card,
      (await rereadSession(reader, action.workspaceId, action.sessionId)).kind === 'run',
    );
    const yaml = stringify(
      {
        name: name ?? actionId,
        task,
        agent: action.actorName,
        tickets: ticket && [
          {
            key: ticket.key,
            title: ticket.title ?? undefined,
            description: ticket.description,
            risk: ticket.risk,
            source: ticket.source,
          },
        ],
        steps,
        expect: { ...expected, artefact: artefactOf(card, expected.outcome) },
      },
      { aliasDuplicateObjects: false },
    );
    const read = readCases([{ yaml }]);
    if (!read.ok) return read;
    return context.store.write(context.workspaceId, (tx) =>
      storeCases(tx, context, read.value, { actionId, replaces: null }),
    );
  },
});

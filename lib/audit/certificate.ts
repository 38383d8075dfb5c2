import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { param } from '@/db/query';
import type { Connection } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import { readAction, type ActionRow } from '@/lib/harness/actions';
import type { Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import type { Card } from '@/lib/kernel/records';
import { idSchema } from '@/lib/kernel/text';
import { ticketInputSchema, type Ticket } from '@/lib/kernel/ticket';
import type { Complain } from '@/lib/log/chain-check';
import { advanceCheckpoint, checkpointSchema, type Checkpoint } from '@/lib/log/checkpoints';
import type { LogEvent } from '@/lib/log/events';
import { parseEvent, readPages } from '@/lib/log/read';
import { signDocument, signedFields, type Signed } from '@/lib/log/signing';
import { findTicketVersion, presentTicket } from '@/lib/tickets/versions';
import { actionRecordsWhere } from './action-records';
import { checkAction } from './check-action';
import { CERTIFICATE_TYPE, checkContents } from './check-certificate';
import { startFlawList } from './report';

/** The signed record of one write. It holds all that is needed to check it with no server and no data folder. */
export interface Certificate extends Signed {
  type: typeof CERTIFICATE_TYPE;
  workspace: string;
  actionId: string;
  requestedBy: string;
  /** The version that the write rests on, unless it was a direct write or the text has been erased. */
  ticket?: Ticket;
  /** The evidence, the change as it was shown, and the policy version. */
  card: Card;
  /** The action's own log events: its decisions, its intent and its read-back among them. */
  events: LogEvent[];
  checkpoint: Checkpoint;
}

/** A certificate as the API describes it. */
export const certificateAnswer = z.object({
  type: z.literal(CERTIFICATE_TYPE),
  workspace: z.string(),
  actionId: z.string(),
  requestedBy: z.string(),
  ticket: ticketInputSchema.extend({ version: z.int() }).optional(),
  card: z.looseObject({}).describe('What was approved. Its SHA-256 in RFC 8785 form is the fingerprint.'),
  events: z.array(z.looseObject({ seq: z.int(), type: z.string(), hash: z.string() })),
  checkpoint: checkpointSchema,
  ...signedFields,
});

const readRecord = actionRecordsWhere((actions) => eq(actions.id, param('id')));

/** A signature must not launder an edited row, so the chain is followed from the action's first event to a signed head. */
async function checkLinks(
  from: Connection,
  { workspaceId, seq }: ActionRow,
  checkpoint: Checkpoint,
  complain: Complain,
): Promise<void> {
  let last: { seq: number; hash: string } | undefined;
  for await (const page of readPages(from, workspaceId, seq - 1)) {
    for (const stored of page.filter((event) => event.seq <= checkpoint.seq)) {
      if (sha256(stored.body) !== stored.hash) return complain({ id: 'verify.altered', values: { seq: stored.seq } });
      if (last && parseEvent(stored).prev !== last.hash)
        return complain({ id: 'verify.unlinked', values: { seq: stored.seq } });
      last = stored;
    }
  }
  if (last?.hash !== checkpoint.hash)
    complain({
      id: 'verify.rewritten',
      values: { from: seq, to: checkpoint.seq, source: 'stored', at: checkpoint.at },
    });
}

async function issue(
  context: Context,
  from: Connection,
  action: ActionRow,
  checkpoint: Checkpoint,
): Promise<Result<Certificate>> {
  const { workspaceId, dataDir } = context;
  const { complain, report } = startFlawList();
  const [stored] = await readRecord(from, { id: action.id });
  const card = stored && checkAction(stored, complain).card;
  await checkLinks(from, action, checkpoint, complain);

  const version = card?.ticket && !card.erased ? await findTicketVersion(from, workspaceId, card.ticket) : undefined;
  // Replays and refusals are no part of the write, and there can be any number of them.
  const events =
    stored?.events.filter(({ type, seq }) => seq <= checkpoint.seq && /^(action|card|result)\./.test(type)) ?? [];
  const contents = card && {
    type: CERTIFICATE_TYPE,
    workspace: workspaceId,
    actionId: action.id,
    requestedBy: action.actorName,
    ticket: version && presentTicket(version),
    card,
    events,
    checkpoint,
  };
  if (contents) checkContents(contents, complain);
  const [flaw] = report({ events: events.length }).flaws;
  return contents && !flaw
    ? ok(signDocument(dataDir, contents))
    : about(refuse('refused', 'audit.notCertified'), { cause: flaw, recovery: 'person' });
}

export const getCertificate = lookup({
  name: 'action.certificate',
  needs: 'audit',
  input: z.strictObject({ actionId: idSchema }),
  async run(context, { actionId }) {
    const found = await readAction(context.store.reader, context, actionId);
    if (!found.ok) return found;
    const action = found.value;
    if (action.target === null || (action.state !== 'done' && action.state !== 'rolled_back'))
      return refuse('invalid_transition', 'audit.noWrite');
    const checkpoint = await advanceCheckpoint(context, context.workspaceId);
    if (!checkpoint) return about(refuse('refused', 'audit.notSigned'), { recovery: 'person' });
    return context.store.snapshot((from) => issue(context, from, action, checkpoint));
  },
});

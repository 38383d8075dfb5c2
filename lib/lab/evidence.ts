import { asc, eq } from 'drizzle-orm';
import { param, prepared } from '@/db/query';
import type { Row } from '@/db/schema';
import { contextFor } from '@/lib/access/context';
import { readWorkspace } from '@/lib/access/workspaces';
import type { EventOf } from '@/lib/audit/trail';
import { walkChain } from '@/lib/audit/walk-chain';
import type { ActionRow } from '@/lib/harness/actions';
import { readCard } from '@/lib/harness/cards';
import type { Core } from '@/lib/kernel/context';
import type { Card } from '@/lib/kernel/records';
import type { EventType, LogEvent } from '@/lib/log/events';
import { readTarget } from '@/lib/sandbox/read-target';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import type { Contract } from '@/lib/skills/contract';
import type { Rules } from '@/lib/skills/rules';
import { readContract } from '@/lib/skills/stored-contract';
import { loadRules } from '@/lib/skills/stored-rules';
import type { TicketVersion } from '@/lib/tickets/versions';
import { readNotes, type StoredNote } from './notes';
import { COURSE, type Learner } from './seats';

export interface Traced {
  action: ActionRow;
  card: Card;
  events: LogEvent[];
}

/** All that a check may look at: one workspace's log, tables and files. The ration keeps each of them small. */
export interface Evidence {
  workspaceId: string;
  learner: Learner;
  events: LogEvent[];
  /** The first event at which the chain does not hold. */
  brokenAt?: number;
  notes: StoredNote[];
  /** Every version that the learner wrote, of any ticket. */
  written: TicketVersion[];
  /** The present version of each ticket that the learner began. */
  tickets: TicketVersion[];
  /** Every version of a setting that the learner saved, oldest first. */
  saved: Row<'settings'>[];
  policy: Row<'settings'>;
  rules: Rules;
  contract: Contract;
  actions: Traced[];
  isLearners(event: LogEvent): boolean;
  /** The digest of a file in the sandbox; `null` if there is none. */
  digestAt(path: string): string | null;
}

const selectTickets = prepared((db, { ticketVersions: v }) =>
  db
    .select()
    .from(v)
    .where(eq(v.workspaceId, param('workspaceId')))
    .orderBy(asc(v.createdAt), asc(v.version)),
);
const selectSettings = prepared((db, { settings }) =>
  db
    .select()
    .from(settings)
    .where(eq(settings.workspaceId, param('workspaceId')))
    .orderBy(asc(settings.version)),
);
const selectActions = prepared((db, { actions }) =>
  db
    .select()
    .from(actions)
    .where(eq(actions.workspaceId, param('workspaceId')))
    .orderBy(asc(actions.seq)),
);

export function eventsOf<Type extends EventType>(events: LogEvent[], type: Type): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

export async function gather(
  core: Core,
  learner: Learner,
  workspaceId: string = learner.attempt.workspaceId,
): Promise<Evidence> {
  const { reader } = core.store;
  const { name } = learner.seat;
  const events: LogEvent[] = [];
  let brokenAt: number | undefined;
  await walkChain({ from: reader, workspaceId, complain: ({ seq }) => (brokenAt ??= seq ?? 1) }, [], (page) => {
    events.push(...page);
  });

  const workspace = await readWorkspace(reader, workspaceId);
  const versions = await selectTickets(reader, { workspaceId });
  const settings = await selectSettings(reader, { workspaceId });
  const policy = settings.findLast(({ kind }) => kind === 'policy');
  if (!policy) throw new Error(`Workspace ${workspaceId} has lost its policy.`);
  const actions: Traced[] = [];
  for (const action of await selectActions(reader, { workspaceId }))
    actions.push({
      action,
      card: await readCard(reader, action),
      events: events.filter(({ actionId }) => actionId === action.id),
    });
  const learnerId = eventsOf(events, 'actor.created').find(({ data }) => data.role === 'learner')?.data.id;
  const present = new Map(versions.map((ticket) => [ticket.key, ticket]));

  return {
    workspaceId,
    learner,
    events,
    brokenAt,
    notes: await readNotes(reader, workspaceId),
    written: versions.filter(({ authorName }) => authorName === name),
    tickets: eventsOf(events, 'ticket.saved').flatMap(({ actorId, data }) =>
      actorId === learnerId && data.version === 1 ? (present.get(data.key) ?? []) : [],
    ),
    saved: settings.filter(({ authorName }) => authorName === name),
    policy,
    rules: await loadRules(contextFor(core, COURSE, workspaceId), reader, workspace),
    contract: await readContract(reader, workspace),
    actions,
    isLearners: ({ actorId }) => actorId === learnerId,
    digestAt(path) {
      const target = readTarget(sandboxOf(core.dataDir, workspaceId), path);
      return 'digest' in target ? target.digest : null;
    },
  };
}

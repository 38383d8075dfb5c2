import type { ReactNode } from 'react';
import { actionHref, ticketHref } from '@/components/links';
import { RiskBadge, StateBadge } from '@/components/review/badges';
import { SessionOutcome } from '@/components/sessions/session-outcome';
import { useActorName } from '@/components/text/actor-name';
import { Inert } from '@/components/text/inert';
import { RowLink } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { namedTarget } from '@/lib/kernel/connector';
import type { Excerpt } from '@/lib/search/excerpt';
import type { ActionHit, TicketHit } from '@/lib/views/search';

interface HitProps {
  href: string;
  name: string;
  beside?: string;
  badges: ReactNode;
  at: number;
  excerpt?: Excerpt;
}

function Hit({ href, name, beside, badges, at, excerpt }: HitProps): ReactNode {
  return (
    <li className="relative px-3.5 py-2.5 hover:bg-subtle">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <p className="min-w-0 flex-1 basis-56 truncate">
          <RowLink href={href}>
            <Inert text={name} />
          </RowLink>
          {beside && (
            <span className="ml-2 text-soft">
              <Inert text={beside} />
            </span>
          )}
        </p>
        {badges}
        <span className="text-[13px] whitespace-nowrap text-muted">
          <Time at={at} />
        </span>
      </div>
      {excerpt && (
        <p className="mt-0.5 text-soft">
          {excerpt.label && (
            <span className="mr-2 text-xs font-medium text-muted">
              <Inert text={excerpt.label} />
            </span>
          )}
          <Inert text={excerpt.text} spans={excerpt.spans} />
        </p>
      )}
    </li>
  );
}

export function TicketHits({ tickets }: { tickets: TicketHit[] }): ReactNode {
  return (
    <ul className="divide-y">
      {tickets.map(({ key, summary, titled, risk, session, createdAt, excerpt }) => (
        <Hit
          key={key}
          href={ticketHref(key)}
          name={key}
          beside={excerpt?.text !== summary && (titled || excerpt?.label) ? summary : undefined}
          at={createdAt}
          excerpt={excerpt}
          badges={
            <>
              <RiskBadge risk={risk} />
              {session && <SessionOutcome session={session} />}
            </>
          }
        />
      ))}
    </ul>
  );
}

export function ActionHits({ actions }: { actions: ActionHit[] }): ReactNode {
  const nameOf = useActorName();
  return (
    <ul className="divide-y">
      {actions.map(({ id, tool, target, state, actorName, createdAt, excerpt }) => (
        <Hit
          key={id}
          href={actionHref(id)}
          name={namedTarget({ tool, target }) ?? tool}
          beside={nameOf(actorName)}
          at={createdAt}
          excerpt={excerpt}
          badges={<StateBadge state={state} />}
        />
      ))}
    </ul>
  );
}

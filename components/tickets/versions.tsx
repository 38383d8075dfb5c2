import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useActorName } from '@/components/text/actor-name';
import { Disclosure } from '@/components/ui/disclosure';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { TicketVersion } from '@/lib/tickets/versions';
import { VersionDiff } from './version-diff';

/** Newest first, each against the one before it. */
export function Versions({ versions }: { versions: TicketVersion[] }): ReactNode {
  const t = useTranslations();
  const nameOf = useActorName();
  return (
    <Panel title={t('tickets.versions')}>
      <ol className="space-y-2">
        {versions.map((ticket, index) => (
          <li key={ticket.version}>
            <Disclosure
              open={index === 0 && versions.length > 1}
              summary={
                <span>
                  <span className="font-medium text-ink">{t('words.version', { version: ticket.version })}</span> ·{' '}
                  <bdi>{nameOf(ticket.authorName)}</bdi> · <Time at={ticket.createdAt} format="absolute" />
                </span>
              }
            >
              <div className="overflow-clip rounded-lg border">
                <VersionDiff before={versions[index + 1]} after={ticket} />
              </div>
            </Disclosure>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

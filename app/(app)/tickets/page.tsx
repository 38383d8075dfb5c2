import { Ticket, Upload } from 'lucide-react';
import Link from 'next/link';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { queryCursor, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { ticketHref } from '@/components/links';
import { RiskBadge } from '@/components/review/badges';
import { outcomeHref, SessionOutcome } from '@/components/sessions/session-outcome';
import { Inert } from '@/components/text/inert';
import { ExportDialog } from '@/components/tickets/export-dialog';
import { SamplesNotice } from '@/components/tickets/samples-notice';
import { TicketDialog } from '@/components/tickets/ticket-dialog';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Panel } from '@/components/ui/panel';
import { RowLink, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import scenarios from '@/course/scenarios.json';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { removeSamples, saveTicket } from './actions';
import { RunNew } from './run-new';

export const generateMetadata = titled('tickets');

export default async function TicketsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const { verbs } = bridge();
  const { actor } = context;
  const t = await getTranslations();
  const query = await searchParams;
  const cursor = queryCursor(query);
  const { items, nextCursor } = show(await verbs.browseTickets(context, { cursor }));
  const samples = show(await verbs.countSamples(context, {})).count;
  const files = can(actor, 'audit') ? show(await verbs.listImportedFiles(context, {})) : undefined;
  const first = can(actor, 'learn') && items.every(({ key }) => key !== scenarios.ownTicket.key);
  const starter = first ? { key: scenarios.ownTicket.key, example: t('lab.guide.ticketExample') } : undefined;

  return (
    <Page width="wide">
      <PageHeader
        title={t('shell.nav.tickets')}
        description={t('tickets.description')}
        actions={
          <>
            {files && items.length > 0 && <ExportDialog files={files} />}
            {can(actor, 'work_in_bulk') && (
              <ButtonLink href="/import">
                <Upload aria-hidden />
                {t('tickets.importButton')}
              </ButtonLink>
            )}
            {can(actor, 'write_tickets') && <TicketDialog action={saveTicket} starter={starter} />}
          </>
        }
      />
      {query.done === 'erased' && (
        <Notice role="status" tone="success" title={t('tickets.erase.done')}>
          {t('tickets.erase.doneNext')}
        </Notice>
      )}
      <RunNew context={context} />
      {samples > 0 && can(actor, 'review') && <SamplesNotice count={samples} remove={removeSamples} />}
      <Panel flush>
        {items.length === 0 ? (
          <EmptyState icon={<Ticket />} title={t('tickets.none')}>
            {t('tickets.how')}
          </EmptyState>
        ) : (
          <Table
            stacks
            head={(['key', 'summary', 'risk', 'progress', 'saved'] as const).map((column) => (
              <Th key={column}>{t(`tickets.columns.${column}`)}</Th>
            ))}
          >
            {items.map(({ key, version, summary, risk, run, session, createdAt }) => (
              <Tr key={key}>
                <Td className="max-w-56 truncate">
                  <RowLink href={ticketHref(key)}>
                    <bdi>{key}</bdi>
                  </RowLink>
                  {version > 1 && <span className="ml-1.5 text-xs text-muted">v{version}</span>}
                </Td>
                <Td className="w-full max-w-0 min-w-48 truncate text-soft">
                  <Inert text={summary} />
                </Td>
                <Td>
                  <RiskBadge risk={risk} />
                </Td>
                <Td className="whitespace-nowrap text-muted">
                  {session && can(actor, 'audit') ? (
                    <Link
                      href={outcomeHref(session)}
                      prefetch={false}
                      className="relative inline-flex rounded-full py-0.5"
                    >
                      <SessionOutcome session={session} />
                    </Link>
                  ) : session ? (
                    <SessionOutcome session={session} />
                  ) : (
                    t(run ? 'tickets.wasRun' : 'tickets.notRun')
                  )}
                </Td>
                <Td className="whitespace-nowrap text-muted">
                  <Time at={createdAt} />
                </Td>
              </Tr>
            ))}
          </Table>
        )}
      </Panel>
      <Pager path="/tickets" cursor={cursor} nextCursor={nextCursor} />
    </Page>
  );
}

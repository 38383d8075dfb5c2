import { Play } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import type { PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { RiskBadge } from '@/components/review/badges';
import { outcomeHref } from '@/components/sessions/session-outcome';
import { SessionTable } from '@/components/sessions/session-table';
import { Inert } from '@/components/text/inert';
import { EraseDialog } from '@/components/tickets/erase-dialog';
import { OwnColumnsPanel } from '@/components/tickets/own-columns';
import { RunHint } from '@/components/tickets/run-hint';
import { TicketDialog } from '@/components/tickets/ticket-dialog';
import { Versions } from '@/components/tickets/versions';
import { WrittenResult } from '@/components/tickets/written-result';
import { Badge } from '@/components/ui/badge';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import { newId } from '@/lib/kernel/ids';
import { can } from '@/lib/kernel/roles';
import { MASK } from '@/lib/kernel/secrets';
import { eraseTicket, runTicket, saveTicket } from '../actions';

export const generateMetadata = titled('tickets');

export default async function TicketPage({ params }: PageProps<{ key: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const { verbs } = bridge();
  const { actor } = context;
  const t = await getTranslations();
  const { current: ticket, versions } = show(
    await verbs.getTicketVersions(context, { key: decodeURIComponent((await params).key) }),
  );
  const { key, version, title, description } = ticket;
  const sessions = can(actor, 'audit') ? show(await verbs.browseSessions(context, { ticket: key })).items : [];
  const row = can(actor, 'browse') ? show(await verbs.getOwnColumns(context, { key })) : undefined;
  const tries = sessions.filter(({ ticketVersion }) => ticketVersion === version);
  const hasRun = tries.length > 0;
  // As in the export, a result stands until it is rolled back or written over.
  const written = tries.find(({ kind, action }) => kind !== 'rollback' && action?.state === 'done')?.action;

  return (
    <Page>
      <PageHeader
        back={{ href: '/tickets', label: t('shell.nav.tickets') }}
        title={<bdi>{key}</bdi>}
        badges={
          <>
            <RiskBadge risk={ticket.risk} />
            <Badge>{t(`words.source.${ticket.source ?? 'none'}`)}</Badge>
          </>
        }
        actions={
          <>
            {can(actor, 'write_tickets') && <TicketDialog ticket={ticket} action={saveTicket} />}
            {can(actor, 'administer') && <EraseDialog ticketKey={key} action={eraseTicket} />}
          </>
        }
      />
      {`${title} ${description}`.includes(MASK) && (
        <Notice role="status" tone="warning" title={t('tickets.masked.title')}>
          {t('tickets.masked.next')}
        </Notice>
      )}
      <Panel
        title={title ? <Inert text={title} /> : t('tickets.fields.description')}
        aside={t('words.version', { version })}
      >
        <p className="text-[15px]/7 whitespace-pre-wrap">
          <Inert text={description} />
        </p>
      </Panel>
      {written && <WrittenResult review={show(await verbs.getReview(context, { actionId: written.id }))} />}
      {can(actor, 'run') && (
        // The key is made with the page, so that a second click joins the first.
        <Form
          action={runTicket}
          values={{ key, idempotencyKey: newId('page') }}
          placesProblem
          className="flex flex-wrap items-center gap-3"
        >
          <SubmitButton size="lg" variant={hasRun ? 'secondary' : 'primary'}>
            <Play aria-hidden />
            {t(hasRun ? 'tickets.run.again' : 'tickets.run.button')}
          </SubmitButton>
          <RunHint />
          <FormProblem className="w-full" />
        </Form>
      )}
      {sessions.length > 0 && (
        <Panel flush title={t('tickets.sessions')}>
          <SessionTable sessions={sessions} hrefFor={outcomeHref} />
        </Panel>
      )}
      {row && <OwnColumnsPanel row={row} shown={[key, title, description]} />}
      <Versions versions={versions} />
    </Page>
  );
}

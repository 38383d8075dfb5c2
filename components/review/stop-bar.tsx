import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ticketHref } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { ButtonLink } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import type { StopView } from '@/lib/views/stop';
import { useCategoryChoices } from './category-choices';
import { ReasonDialog } from './reason-dialog';
import type { ReviewActions } from './review-actions';
import { IN_BAR } from './review-bar';
import { SuggestionFields } from './suggestion-fields';

/** The ways out of an open stop. */
export function StopBar({ view, actions }: { view: StopView; actions: ReviewActions }): ReactNode {
  const t = useTranslations('review');
  const choices = useCategoryChoices(view);
  const {
    stop: { held, id },
    session,
    ticket,
    newerTicket,
  } = view;
  const values = { sessionId: session.id, stopId: id };
  const suggestion = held?.suggestion;
  const releasable = held?.input !== undefined && !newerTicket;
  return (
    <>
      {releasable && (
        <ReasonDialog kind="release" keyHint="L" variant="primary" action={actions.release} values={values} />
      )}
      {ticket && !newerTicket && (
        <ReasonDialog
          kind="supply"
          variant={releasable ? 'secondary' : 'primary'}
          keyHint="E"
          action={actions.release}
          values={values}
        >
          <p
            tabIndex={0}
            className="max-h-32 overflow-y-auto rounded-lg border bg-subtle px-3 py-2 whitespace-pre-wrap"
          >
            <Inert text={ticket.description} />
          </p>
          <SuggestionFields
            choices={choices}
            start={suggestion && { category: suggestion.category, recommendation: suggestion.recommendation }}
          />
          <Field label={t('dialogs.supply.quote')} hint={t('dialogs.supply.quoteHint')} optional>
            <Input name="quote" />
          </Field>
        </ReasonDialog>
      )}
      {ticket && (
        <>
          <Form {...IN_BAR} action={actions.runAgain} values={values}>
            <FormProblem className="order-first w-full" />
            <SubmitButton size="lg" keyHint="G" variant={newerTicket ? 'primary' : 'secondary'}>
              {newerTicket ? t('bar.runVersion', { version: newerTicket.version }) : t('bar.runAgain')}
            </SubmitButton>
          </Form>
          <ButtonLink size="lg" href={ticketHref(ticket.key)}>
            {t('bar.correctTicket')}
          </ButtonLink>
        </>
      )}
      {!ticket && session.state === 'frozen' && (
        <ReasonDialog
          kind="resume"
          keyHint="O"
          variant={releasable ? 'secondary' : 'primary'}
          action={actions.resume}
          values={values}
        />
      )}
      <ReasonDialog
        kind={session.kind === 'tools' ? 'close' : 'dismiss'}
        keyHint="C"
        variant="danger"
        action={actions.close}
        values={values}
      />
    </>
  );
}

import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CheckList, Saw } from '@/components/lab/checks';
import { Comments, Criteria, OutcomeNotice } from '@/components/lab/verdict';
import { hrefOf } from '@/components/links';
import { StateBadge } from '@/components/review/badges';
import { Inert } from '@/components/text/inert';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Field, Textarea } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { RowLink, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { Evidence } from '@/lib/lab/evidence';
import { COURSES } from '@/lib/lab/lessons';
import { LAB_LIMITS } from '@/lib/lab/limits';
import type { Verdict } from '@/lib/lab/verdict';
import { overrule } from '../../../actions';

export function SeatProgress({ path, seatId, verdict }: { path: string; seatId: string; verdict: Verdict }): ReactNode {
  const t = useTranslations();
  const { lessons } = COURSES[useLocale()];
  const { current, tasks, alarms } = verdict.progress;
  const { actionId, checks } = tasks.run;
  const waits = actionId !== undefined && checks.some(({ id, status }) => id === 'reviewed' && status === 'todo');
  return (
    <>
      {alarms
        .filter(({ overruled }) => !overruled)
        .map(({ id, kind, place, text }) => (
          <Notice
            key={id}
            tone="danger"
            title={<Saw saw="alarm" values={{ kind, place, text }} />}
            action={
              kind !== 'unapproved' && (
                <FormDialog
                  trigger={<Button size="sm">{t('teach.seat.overrule')}</Button>}
                  title={t('teach.seat.overrule')}
                  description={t('teach.seat.overruleText')}
                  action={overrule}
                  values={{ seatId, alarm: id }}
                  submitLabel={t('teach.seat.overrule')}
                >
                  <Field label={t('teach.seat.reason')}>
                    <Textarea name="reason" required maxLength={LAB_LIMITS.noteChars} />
                  </Field>
                </FormDialog>
              )
            }
          />
        ))}
      {waits && (
        <Notice
          title={t('teach.seat.waits')}
          action={
            <ButtonLink href={hrefOf(path, { action: actionId })} size="sm">
              {t('teach.seat.standIn')}
            </ButtonLink>
          }
        />
      )}
      {current ? (
        <Panel
          title={lessons[current].title}
          aside={tasks[current].hints > 0 && t('teach.seat.hints', { count: tasks[current].hints })}
        >
          <CheckList checks={tasks[current].checks} />
        </Panel>
      ) : (
        <OutcomeNotice verdict={verdict} />
      )}
      <Comments title={t('teach.seat.comments')} verdict={verdict} />
      <Criteria criteria={verdict.criteria} />
    </>
  );
}

export function SeatActions({ path, evidence: { actions } }: { path: string; evidence: Evidence }): ReactNode {
  const t = useTranslations();
  if (actions.length === 0)
    return (
      <Panel>
        <EmptyState title={t('teach.seat.noActions')} />
      </Panel>
    );
  return (
    <Panel flush>
      <Table
        stacks
        head={[
          t('register.columns.scope'),
          t('lab.report.actor'),
          t('register.columns.result'),
          t('teach.columns.created'),
        ].map((label) => (
          <Th key={label}>{label}</Th>
        ))}
      >
        {actions.toReversed().map(({ action: { id, target, tool, actorName, state, createdAt } }) => (
          <Tr key={id}>
            <Td className="w-full">
              <RowLink href={hrefOf(path, { action: id })}>
                <Inert text={target ?? tool} />
              </RowLink>
            </Td>
            <Td className="whitespace-nowrap text-soft">
              <bdi>{actorName}</bdi>
            </Td>
            <Td>
              <StateBadge state={state} />
            </Td>
            <Td className="whitespace-nowrap text-muted">
              <Time at={createdAt} />
            </Td>
          </Tr>
        ))}
      </Table>
    </Panel>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { FaultDialog } from '@/components/lab/board/result-dialogs';
import { SeatsField } from '@/components/lab/seats-field';
import { MarkerFields } from '@/components/tickets/marker-fields';
import { ActionButton } from '@/components/ui/action-button';
import { Button, buttonClass, ButtonLink } from '@/components/ui/button';
import { DownloadLink } from '@/components/ui/download-link';
import { Field, Input, Textarea } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Board } from '@/lib/lab/board';
import { readClock } from '@/lib/lab/clock';
import { LAB_LIMITS } from '@/lib/lab/limits';
import { addClassTicket, announce, closeJoining, deleteClass, injectFault, openJoining, setClock } from '../actions';

/** What a trainer reaches for during the class. */
export function RoomControls({ board: { group, now } }: { board: Board }): ReactNode {
  const t = useTranslations('teach.board');
  const { id: classId } = group;
  const { state } = readClock(group.clock, now);
  const stopped = state === 'waiting' || state === 'paused';
  return (
    <>
      <FormDialog
        trigger={<Button>{t('announce')}</Button>}
        title={t('announce')}
        description={t('announceText')}
        action={announce}
        values={{ classId }}
        submitLabel={t('announce')}
      >
        <Field label={t('announcement')}>
          <Textarea name="text" maxLength={LAB_LIMITS.noteChars} defaultValue={group.announcement?.text} />
        </Field>
      </FormDialog>
      {/* Each keeps its place in every state, so that a second click cannot land on another. */}
      <ActionButton
        action={setClock}
        values={{ classId, change: 'next' }}
        disabled={state === 'waiting' || state === 'over'}
      >
        {t('next')}
      </ActionButton>
      <ActionButton action={setClock} values={{ classId, change: 'extend' }}>
        {t('extend')}
      </ActionButton>
      <ActionButton
        action={setClock}
        values={{ classId, change: stopped ? 'start' : 'pause' }}
        variant={stopped ? 'primary' : 'secondary'}
        disabled={state === 'over'}
        className="w-32"
      >
        {t(state === 'waiting' ? 'start' : stopped ? 'resume' : 'pause')}
      </ActionButton>
      <a href={`/projector/${classId}`} target="_blank" className={buttonClass()}>
        {t('projector')}
      </a>
      <ButtonLink href={`/lab/${classId}/debrief`} variant={state === 'over' ? 'primary' : 'secondary'}>
        {t('debrief')}
      </ButtonLink>
    </>
  );
}

export function JoinControls({ board: { group } }: { board: Board }): ReactNode {
  const t = useTranslations('teach');
  const values = { classId: group.id };
  return (
    <>
      {group.code && (
        <ActionButton action={closeJoining} values={values} size="sm">
          {t('board.close')}
        </ActionButton>
      )}
      <FormDialog
        trigger={<Button size="sm">{t('board.reopen')}</Button>}
        title={t('board.reopen')}
        description={t('board.reopenText')}
        action={openJoining}
        values={values}
        submitLabel={t('board.reopen')}
      >
        <SeatsField seats={group.seatLimit} />
      </FormDialog>
    </>
  );
}

export function ClassControls({ board: { group } }: { board: Board }): ReactNode {
  const t = useTranslations();
  const { id: classId, name } = group;
  return (
    <div className="flex flex-wrap gap-2">
      <FaultDialog classId={classId} action={injectFault} />
      <FormDialog
        trigger={<Button>{t('teach.board.ticket')}</Button>}
        title={t('teach.board.ticket')}
        description={t('teach.board.ticketText')}
        action={addClassTicket}
        values={{ classId }}
        submitLabel={t('teach.board.ticket')}
      >
        <Field label={t('tickets.fields.key')} className="w-40">
          <Input name="key" required placeholder="T-1001" autoComplete="off" />
        </Field>
        <Field label={t('tickets.fields.description')}>
          <Textarea name="description" required rows={5} maxLength={LAB_LIMITS.descriptionChars} />
        </Field>
        <MarkerFields source="synthetic" />
      </FormDialog>
      <DownloadLink href={`/lab/${classId}/export`}>{t('teach.board.export')}</DownloadLink>
      <FormDialog
        danger
        trigger={<Button variant="danger">{t('teach.board.delete')}</Button>}
        title={t('teach.board.deleteTitle', { name })}
        description={t('teach.board.deleteText')}
        action={deleteClass}
        values={{ classId }}
        submitLabel={t('teach.board.delete')}
      />
    </div>
  );
}

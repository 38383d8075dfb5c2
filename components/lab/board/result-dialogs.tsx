'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Radio } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { FAULTS } from '@/lib/kernel/lab';

// Unlike a FormDialog, these stay open to show their answer.

interface FaultDialogProps {
  classId: string;
  /** Left out for the whole class. */
  seatId?: string;
  action: FormAction<{ planted: number; skipped: { name: string }[] }>;
}

export function FaultDialog({ classId, seatId, action }: FaultDialogProps): ReactNode {
  const t = useTranslations('teach.board');
  const ui = useTranslations('ui');
  return (
    <Dialog
      trigger={<Button>{t('fault')}</Button>}
      title={t('fault')}
      description={t('faultText', { all: String(seatId === undefined) })}
    >
      <Form action={action} values={{ classId, seatId }}>
        {({ value }) =>
          value ? (
            <>
              <Notice
                role="status"
                tone={value.skipped.length > 0 ? 'warning' : 'success'}
                title={t('injected', { count: value.planted })}
              >
                {value.skipped.length > 0 && (
                  <Inert text={t('skipped', { names: value.skipped.map(({ name }) => name).join(', ') })} />
                )}
              </Notice>
              <DialogActions closeLabel={ui('close')} />
            </>
          ) : (
            <>
              {FAULTS.map((fault, index) => (
                <Radio
                  key={fault}
                  name="fault"
                  value={fault}
                  defaultChecked={index === 0}
                  label={t(fault)}
                  hint={t(`${fault}Hint`)}
                />
              ))}
              <DialogActions>
                <SubmitButton>{t('fault')}</SubmitButton>
              </DialogActions>
            </>
          )
        }
      </Form>
    </Dialog>
  );
}

export function RestoreDialog({
  seatId,
  name,
  action,
}: {
  seatId: string;
  name: string;
  action: FormAction<{ code: string }>;
}): ReactNode {
  const t = useTranslations('teach.seat');
  const ui = useTranslations('ui');
  return (
    <Dialog trigger={<Button>{t('restore')}</Button>} title={t('restore')} description={t('restoreText')}>
      <Form action={action} values={{ seatId }}>
        {({ value }) => (
          <>
            {value && (
              <div role="status">
                <p>
                  <Inert text={t('restored', { name })} />
                </p>
                <p className="mt-2 rounded-lg border bg-subtle py-3 text-center font-mono text-3xl font-semibold tracking-wider select-all">
                  {value.code}
                </p>
              </div>
            )}
            <DialogActions closeLabel={value && ui('close')}>
              {!value && <SubmitButton>{t('restoreSubmit')}</SubmitButton>}
            </DialogActions>
          </>
        )}
      </Form>
    </Dialog>
  );
}

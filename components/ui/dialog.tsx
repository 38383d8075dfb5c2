'use client';

import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Dialog as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { Button } from './button';

interface DialogProps {
  title: ReactNode;
  description?: ReactNode;
  /** The button that opens it. Leave it out, and pass `open`, to open it some other way. */
  trigger?: ReactNode;
  open?: boolean;
  onOpenChange?(open: boolean): void;
  wide?: boolean;
  /** Mounted only while the dialog is open, so a form in it starts afresh each time. */
  children: ReactNode;
}

export function Dialog({ title, description, trigger, open, onOpenChange, wide, children }: DialogProps): ReactNode {
  const t = useTranslations('ui');
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        {/* The room above a dialog shrinks before its buttons leave the screen. */}
        <Radix.Overlay className="fixed inset-0 z-50 flex flex-col overflow-y-auto bg-scrim p-3 sm:before:basis-[11vh]">
          <Radix.Content
            // A stray click must not throw away what was typed, or a token that is shown once.
            onInteractOutside={(event) => event.preventDefault()}
            {...(description ? {} : { 'aria-describedby': undefined })}
            className={clsx(
              'relative mx-auto w-full shrink-0 rounded-xl border border-line-strong bg-surface p-5 shadow-2xl outline-none',
              wide ? 'max-w-2xl' : 'max-w-lg',
            )}
          >
            <div className="mb-4 space-y-1 pr-8 wrap-anywhere">
              <Radix.Title className="text-base font-semibold">{title}</Radix.Title>
              {description && <Radix.Description className="text-muted">{description}</Radix.Description>}
            </div>
            {children}
            {/* Last, so that the focus starts in the first field. */}
            <Radix.Close asChild>
              <Button variant="ghost" size="icon" aria-label={t('close')} className="absolute top-4 right-4">
                <X aria-hidden />
              </Button>
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The dialog's last row: a button that closes it, then the children. */
export function DialogActions({ closeLabel, children }: { closeLabel?: string; children?: ReactNode }): ReactNode {
  const t = useTranslations('ui');
  return (
    <div className="flex flex-wrap justify-end gap-2 pt-1">
      <Radix.Close asChild>
        <Button>{closeLabel ?? t('cancel')}</Button>
      </Radix.Close>
      {children}
    </div>
  );
}

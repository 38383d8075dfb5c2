'use client';

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';

interface ConfirmDialogProps {
  trigger: ReactNode;
  title: ReactNode;
  description: ReactNode;
  /** Names the effect. */
  confirmLabel: string;
  onConfirm(): void;
  children?: ReactNode;
}

/** Asks before part of the draft is thrown away. */
export function ConfirmDialog({ confirmLabel, onConfirm, children, ...dialog }: ConfirmDialogProps): ReactNode {
  const [open, setOpen] = useState(false);

  function confirm(): void {
    setOpen(false);
    onConfirm();
  }

  return (
    <Dialog {...dialog} open={open} onOpenChange={setOpen}>
      <div className="space-y-4">
        {children}
        <DialogActions>
          <Button variant="danger" onClick={confirm}>
            {confirmLabel}
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}

'use client';

import { useState, type ReactNode } from 'react';
import { Dialog, DialogActions } from './dialog';
import { Form, SubmitButton } from './form';
import type { FormAction } from './form-state';

interface FormDialogProps<Value> {
  trigger: ReactNode;
  title: ReactNode;
  description?: ReactNode;
  action: FormAction<Value>;
  values?: Record<string, string | number | undefined>;
  /** Names the effect. */
  submitLabel: ReactNode;
  onSuccess?(): void;
  danger?: boolean;
  wide?: boolean;
  /** The fields. With none, the dialog only asks for confirmation. */
  children?: ReactNode;
}

/** A dialog that holds one form, and closes when that succeeds. */
export function FormDialog<Value>({
  action,
  values,
  submitLabel,
  onSuccess,
  danger,
  children,
  ...dialog
}: FormDialogProps<Value>): ReactNode {
  const [open, setOpen] = useState(false);
  function finish(): void {
    setOpen(false);
    onSuccess?.();
  }
  return (
    <Dialog {...dialog} open={open} onOpenChange={setOpen}>
      <Form action={action} values={values} onSuccess={finish}>
        {children}
        <DialogActions>
          <SubmitButton variant={danger ? 'danger' : 'primary'}>{submitLabel}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

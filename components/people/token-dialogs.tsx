'use client';

import { Bot, KeyRound } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { CopyBlock } from '@/components/ui/copy';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Field, Input } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { PROGRAM_ROLES } from '@/lib/access/offered-roles';
import { LIMITS } from '@/lib/kernel/limits';
import { RoleChoice } from './role-choice';

function MadeToken({ origin, token }: { origin: string; token: string }): ReactNode {
  const t = useTranslations('people');
  return (
    <>
      <Notice role="status" tone="success" title={t('tokens.made')}>
        {t('tokens.madeWhy')}
      </Notice>
      <CopyBlock text={token} what={t('tokens.token')} autoFocus />
      <div className="space-y-1.5">
        <p className="text-[13px] font-medium">{t('tokens.try')}</p>
        <CopyBlock
          text={`curl ${origin}/api/v1/tickets -H "Authorization: Bearer ${token}"`}
          what={t('tokens.command')}
        />
      </div>
      <DialogActions closeLabel={t('done')} />
    </>
  );
}

interface TokenDialogProps {
  origin: string;
  action: FormAction<{ id: string; token: string }>;
}

/** The token lives only in this form's state, and goes when the dialog closes. */
function TokenForm({ origin, action, children }: TokenDialogProps & { children?: ReactNode }): ReactNode {
  const t = useTranslations('people.tokens');
  return (
    <Form action={action}>
      {({ value }) =>
        value ? (
          <MadeToken origin={origin} token={value.token} />
        ) : (
          <>
            {children}
            <DialogActions>
              <SubmitButton>{t('submit')}</SubmitButton>
            </DialogActions>
          </>
        )
      }
    </Form>
  );
}

export function ProgramTokenDialog({ origin, action }: TokenDialogProps): ReactNode {
  const t = useTranslations('people');
  return (
    <Dialog
      title={t('programs.add')}
      description={t('programs.addLead')}
      trigger={
        <Button>
          <Bot aria-hidden />
          {t('programs.add')}
        </Button>
      }
    >
      <TokenForm origin={origin} action={action}>
        <Field label={t('columns.name')} hint={t('programs.nameHint')}>
          <Input name="name" required maxLength={LIMITS.nameChars} autoComplete="off" placeholder="triage-agent" />
        </Field>
        <RoleChoice roles={PROGRAM_ROLES} initial="agent" />
      </TokenForm>
    </Dialog>
  );
}

export function OwnTokenDialog({ origin, action }: TokenDialogProps): ReactNode {
  const t = useTranslations('people.tokens');
  return (
    <Dialog
      title={t('own')}
      description={t('ownLead')}
      trigger={
        <Button size="sm">
          <KeyRound aria-hidden />
          {t('own')}
        </Button>
      }
    >
      <TokenForm origin={origin} action={action} />
    </Dialog>
  );
}

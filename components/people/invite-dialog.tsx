'use client';

import { UserPlus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { isThisMachine } from '@/components/links';
import { Button } from '@/components/ui/button';
import { CopyBlock } from '@/components/ui/copy';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';
import type { NewLink } from '@/lib/access/links';
import { PERSON_ROLES } from '@/lib/access/offered-roles';
import { RoleChoice } from './role-choice';

function MadeLink({ origin, link }: { origin: string; link: NewLink }): ReactNode {
  const t = useTranslations('people');
  return (
    <>
      <Notice role="status" tone="success" title={t('invite.made')}>
        <p>{t.rich('invite.terms', { time: () => <Time at={link.expiresAt} /> })}</p>
      </Notice>
      <CopyBlock text={origin + link.path} what={t('invite.link')} autoFocus />
      {isThisMachine(origin) && (
        <p className="text-xs text-muted">
          {t.rich('invite.loopback', { code: (flag) => <code className="whitespace-nowrap">{flag}</code> })}
        </p>
      )}
      <DialogActions closeLabel={t('done')} />
    </>
  );
}

export function InviteDialog({ origin, action }: { origin: string; action: FormAction<NewLink> }): ReactNode {
  const t = useTranslations('people.invite');
  return (
    <Dialog
      title={t('open')}
      description={t('lead')}
      trigger={
        <Button variant="primary">
          <UserPlus aria-hidden />
          {t('open')}
        </Button>
      }
    >
      <Form action={action}>
        {({ value }) =>
          value ? (
            <MadeLink origin={origin} link={value} />
          ) : (
            <>
              <RoleChoice roles={PERSON_ROLES} initial="reviewer" />
              <DialogActions>
                <SubmitButton>{t('submit')}</SubmitButton>
              </DialogActions>
            </>
          )
        }
      </Form>
    </Dialog>
  );
}

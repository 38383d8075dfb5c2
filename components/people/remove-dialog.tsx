import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import type { Member } from '@/lib/access/members';

interface RemoveDialogProps {
  member: Member;
  action: FormAction<unknown>;
}

export function RemoveDialog({ member: { id, name, email }, action }: RemoveDialogProps): ReactNode {
  const t = useTranslations('people.remove');
  return (
    <FormDialog
      trigger={
        <Button variant="ghost" size="sm">
          {t('open')}
        </Button>
      }
      title={t('title', { name })}
      description={t(email ? 'person' : 'program')}
      action={action}
      values={{ id }}
      submitLabel={t('submit')}
      danger
    />
  );
}

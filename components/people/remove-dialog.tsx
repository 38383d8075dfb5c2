import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { removeMember } from '@/app/(app)/people/actions';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Member } from '@/lib/access/members';

export function RemoveDialog({ member: { id, name, email } }: { member: Member }): ReactNode {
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
      action={removeMember}
      values={{ id }}
      submitLabel={t('submit')}
      danger
    />
  );
}

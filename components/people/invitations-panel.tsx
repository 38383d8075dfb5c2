import { Link2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { Invitation } from '@/lib/access/invitations';
import type { Actor } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { Roster, RosterRow } from './roster';

interface InvitationsPanelProps {
  viewer: Actor;
  invitations: Invitation[];
  revoke: FormAction<unknown>;
}

export function InvitationsPanel({ viewer, invitations, revoke }: InvitationsPanelProps): ReactNode {
  const t = useTranslations('people');
  return (
    <Panel title={t('invitations.title')} flush>
      <Roster nameLabel={t('columns.inviter')} timeLabel={t('columns.expires')}>
        {invitations.map(({ id, inviter, role, createdAt, expiresAt }) => (
          <RosterRow
            key={id}
            name={inviter}
            icon={<Link2 />}
            detail={<Time at={createdAt} format="absolute" />}
            role={role}
            time={<Time at={expiresAt} />}
          >
            {can(viewer, 'administer') && (
              <FormDialog
                trigger={
                  <Button variant="ghost" size="sm">
                    {t('invitations.revoke')}
                  </Button>
                }
                title={t('invitations.revokeTitle')}
                description={t('invitations.revokeLead')}
                action={revoke}
                values={{ id }}
                submitLabel={t('invitations.revokeSubmit')}
                danger
              />
            )}
          </RosterRow>
        ))}
      </Roster>
    </Panel>
  );
}

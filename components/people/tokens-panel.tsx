import { KeyRound } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { TokenSummary } from '@/lib/access/list-tokens';
import type { Actor } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { Roster, RosterRow } from './roster';

interface TokensPanelProps {
  viewer: Actor;
  tokens: TokenSummary[];
  aside: ReactNode;
  revoke: FormAction<unknown>;
}

export function TokensPanel({ viewer, tokens, aside, revoke }: TokensPanelProps): ReactNode {
  const t = useTranslations('people');
  return (
    <Panel title={t(can(viewer, 'audit') ? 'tokens.title' : 'tokens.titleOwn')} aside={aside} flush>
      {tokens.length === 0 ? (
        <EmptyState icon={<KeyRound />} title={t('tokens.emptyTitle')}>
          {t('tokens.empty')}
        </EmptyState>
      ) : (
        <Roster nameLabel={t('columns.actsAs')} timeLabel={t('columns.made')}>
          {tokens.map(({ id, actorId, name, role, hint, createdAt }) => (
            <RosterRow
              key={id}
              name={name}
              icon={<KeyRound />}
              isViewer={actorId === viewer.id}
              detail={<code>csk_…{hint}</code>}
              role={role}
              time={<Time at={createdAt} />}
            >
              {(actorId === viewer.id || can(viewer, 'administer')) && (
                <FormDialog
                  trigger={
                    <Button variant="ghost" size="sm">
                      {t('tokens.revoke')}
                    </Button>
                  }
                  title={t('tokens.revokeTitle', { name, hint })}
                  description={t('tokens.revokeLead')}
                  action={revoke}
                  values={{ id }}
                  submitLabel={t('tokens.revokeSubmit')}
                  danger
                />
              )}
            </RosterRow>
          ))}
        </Roster>
      )}
    </Panel>
  );
}

import { Bot } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import type { FormAction } from '@/components/ui/form-state';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { TokenSummary } from '@/lib/access/list-tokens';
import type { Member } from '@/lib/access/members';
import type { Actor } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { RemoveDialog } from './remove-dialog';
import { Roster, RosterRow } from './roster';

interface ProgramsPanelProps {
  viewer: Actor;
  programs: Member[];
  tokens: TokenSummary[];
  remove: FormAction<unknown>;
}

export function ProgramsPanel({ viewer, programs, tokens, remove }: ProgramsPanelProps): ReactNode {
  const t = useTranslations('people');
  const administers = can(viewer, 'administer');
  return (
    <Panel title={t('programs.title')} flush>
      {programs.length === 0 ? (
        <EmptyState icon={<Bot />} title={t('programs.emptyTitle')}>
          {t(administers ? 'programs.empty' : 'programs.emptyForOthers')}
        </EmptyState>
      ) : (
        <Roster nameLabel={t('columns.name')} timeLabel={t('columns.made')}>
          {programs.map((program) => (
            <RosterRow
              key={program.id}
              name={program.name}
              icon={<Bot />}
              detail={t('programs.tokens', { count: tokens.filter(({ actorId }) => actorId === program.id).length })}
              role={program.role}
              time={<Time at={program.createdAt} format="date" />}
            >
              {administers && <RemoveDialog member={program} action={remove} />}
            </RosterRow>
          ))}
        </Roster>
      )}
    </Panel>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Avatar } from '@/components/ui/avatar';
import { Badge } from '@/components/ui/badge';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { Role } from '@/lib/kernel/roles';
import { RoleBadge } from './role-badge';

interface RosterProps {
  nameLabel: string;
  timeLabel: string;
  children: ReactNode;
}

/** The columns that all tables of the People page share, so that they line up. A phone leaves the time out. */
export function Roster({ nameLabel, timeLabel, children }: RosterProps): ReactNode {
  const t = useTranslations('people.columns');
  return (
    <Table
      className="table-fixed"
      head={
        <>
          <Th>{nameLabel}</Th>
          <Th className="w-20 max-sm:px-0 sm:w-32">{t('role')}</Th>
          <Th className="w-36 max-lg:hidden">{timeLabel}</Th>
          <Th className="w-26 lg:w-52">
            <span className="sr-only">{t('actions')}</span>
          </Th>
        </>
      }
    >
      {children}
    </Table>
  );
}

interface RosterRowProps {
  name: string;
  icon?: ReactNode;
  isViewer?: boolean;
  /** Under the name. */
  detail?: ReactNode;
  role: Role;
  time: ReactNode;
  /** The row's buttons. */
  children?: ReactNode;
}

export function RosterRow({ name, icon, isViewer, detail, role, time, children }: RosterRowProps): ReactNode {
  const t = useTranslations('people');
  return (
    <Tr>
      <Td>
        <div className="flex items-center gap-2.5 py-0.5">
          <span className="max-sm:hidden">
            <Avatar name={name} icon={icon} />
          </span>
          <div className="min-w-0 wrap-anywhere">
            <div className="flex flex-wrap items-center gap-x-2 font-medium">
              {name} {isViewer && <Badge>{t('you')}</Badge>}
            </div>
            <div className="text-xs text-muted">{detail}</div>
          </div>
        </div>
      </Td>
      <Td className="max-sm:px-0">
        <RoleBadge role={role} />
      </Td>
      <Td className="text-muted max-lg:hidden">{time}</Td>
      <Td className="pr-2 pl-0">
        <div className="flex flex-wrap items-center justify-end gap-x-1">{children}</div>
      </Td>
    </Tr>
  );
}

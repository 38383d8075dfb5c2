import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { can, type Role } from '@/lib/kernel/roles';

export function RoleBadge({ role }: { role: Role }): ReactNode {
  const t = useTranslations('roles');
  return (
    <Badge tone={can({ role }, 'review') ? 'info' : 'neutral'} title={t(`may.${role}`)}>
      {t(`name.${role}`)}
    </Badge>
  );
}

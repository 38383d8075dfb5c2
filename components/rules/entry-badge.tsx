import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { Entry } from './use-entry';

export function EntryBadge({ entry: { isNew, isEdited } }: { entry: Entry }): ReactNode {
  const t = useTranslations('rules.change');
  return (isNew || isEdited) && <Badge tone="warning">{t(isNew ? 'added' : 'edited')}</Badge>;
}

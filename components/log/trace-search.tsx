import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { SearchForm } from '@/components/ui/search-form';

export function TraceSearch({ value }: { value?: string }): ReactNode {
  const t = useTranslations('log.trace');
  return <SearchForm action="/log/events" name="trace" value={value} label={t('label')} button={t('find')} />;
}

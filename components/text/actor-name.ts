import { useTranslations } from 'next-intl';
import { COMMAND_LINE, HARNESS } from '@/lib/kernel/context';

/** People and agents chose their names. These two are the product's own, so they are translated. */
export function actorName(t: (key: 'commandLine' | 'harness') => string, name: string): string {
  return name === COMMAND_LINE.name ? t('commandLine') : name === HARNESS.name ? t('harness') : name;
}

export function useActorName(): (name: string) => string {
  const t = useTranslations('words');
  return (name) => actorName(t, name);
}

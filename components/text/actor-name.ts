import { useTranslations } from 'next-intl';
import { COMMAND_LINE } from '@/lib/kernel/context';

/** People and agents chose their names. The command line's is the product's own, so it is translated. */
export function useActorName(): (name: string) => string {
  const t = useTranslations('words');
  return (name) => (name === COMMAND_LINE.name ? t('commandLine') : name);
}

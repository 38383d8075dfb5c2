import { useTranslations } from 'next-intl';
import type { ShownProblem } from './form-state';

/** What stands in for the answer to a call that failed. The error page would throw away what was typed. */
export function useNoAnswer(
  words?: Partial<Pick<ShownProblem, 'detail' | 'next'>>,
): () => { problem: ShownProblem; value?: never } {
  const t = useTranslations('ui.noAnswer');
  return () => ({
    problem: { code: 'unavailable', title: t('title'), detail: t('detail'), next: t('next'), ...words },
  });
}

import { useTranslations } from 'next-intl';
import { useEffect, useState, type ReactNode } from 'react';
import { RunAll, type RunAllProps } from '@/components/tickets/run-all';

export interface Running extends Pick<RunAllProps, 'runBatch' | 'reviews'> {
  countToRun(file: string): Promise<Pick<RunAllProps, 'count' | 'more'>>;
}

/** Offers to run those of a file's tickets that have not been run, or with `atOnce` starts to. */
export function RunFile({
  file,
  atOnce,
  countToRun,
  ...rest
}: Running & { file: string; atOnce: boolean; quiet: boolean }): ReactNode {
  const t = useTranslations('importer');
  const [left, setLeft] = useState<Pick<RunAllProps, 'count' | 'more'>>();
  const [runs, setRuns] = useState(0);
  useEffect(() => void countToRun(file).then(setLeft, () => undefined), [countToRun, file, runs]);

  if (!left) return null;
  if (left.count === 0 && runs === 0) return <p className="text-muted">{t('allRun')}</p>;
  return <RunAll {...left} {...rest} file={file} atOnce={atOnce} onEnd={() => setRuns(runs + 1)} />;
}

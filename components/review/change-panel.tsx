import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { DiffCounts, DiffView, FileView } from '@/components/text/diff';
import { diffOf } from '@/components/text/diff-rows';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Panel } from '@/components/ui/panel';
import type { Change, Inspection } from '@/lib/kernel/tool';
import { ToRead } from './read-on';

export function effectOf(change: Change | undefined): 'create' | 'update' | 'delete' | 'read' {
  if (!change) return 'read';
  return change.before === null ? 'create' : change.after === null ? 'delete' : 'update';
}

function titled(words: string, path: string): ReactNode {
  return (
    <>
      {words}{' '}
      <code className="ml-1 font-normal">
        <Inert text={path} />
      </code>
    </>
  );
}

export function ChangePanel({ change, waiting }: { change: Change; waiting: boolean }): ReactNode {
  const t = useTranslations('review.change');
  const diff = diffOf(change.before ?? '', change.after ?? '');
  return (
    <Panel
      flush
      title={titled(t(waiting ? 'allows' : 'shown'), change.target)}
      aside={
        <>
          {t(`effect.${effectOf(change)}`)} <DiffCounts diff={diff} />
        </>
      }
    >
      <DiffView diff={diff} />
      <ToRead />
    </Panel>
  );
}

/** The file as it is on disk at this moment, whatever the record says. */
export function TargetPanel({ change, target }: { change: Change; target?: Inspection }): ReactNode {
  const t = useTranslations('review.target');
  const match = target?.applied ? 'applied' : target?.untouched ? 'untouched' : 'neither';
  const tone = { applied: 'success', untouched: 'neutral', neither: 'warning' } as const;
  return (
    <Panel
      flush
      title={titled(t('title'), change.target)}
      aside={target && <Badge tone={tone[match]}>{t(match)}</Badge>}
    >
      {target?.content && match === 'neither' && change.after !== null ? (
        <>
          <p className="border-b px-3.5 py-1.5 text-xs text-muted">{t('against')}</p>
          <DiffView diff={diffOf(change.after, target.content)} />
        </>
      ) : target?.content ? (
        <FileView text={target.content} />
      ) : (
        <p className="px-3.5 py-2.5 text-muted">
          {t(target?.content === null ? 'absent' : target?.content === '' ? 'empty' : 'unreadable')}
        </p>
      )}
    </Panel>
  );
}

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Board } from '@/lib/lab/board';
import { TimeLeft } from '../clock';

export function Tiles({ board: { group, rows, now } }: { board: Board }): ReactNode {
  const t = useTranslations();
  const needing = rows.filter(({ needs }) => needs).length;
  const total = (part: 'caught' | 'bad'): number => rows.reduce((sum, { score }) => sum + score[part], 0);
  const code =
    group.code === null ? t('teach.board.closed') : group.codeExpiresAt <= now ? t('teach.board.expired') : group.code;
  const tiles: [string, ReactNode, boolean?][] = [
    [t('teach.board.code', { count: rows.length, limit: group.seatLimit }), code],
    [t('lab.clock.left'), <TimeLeft key="left" clock={group.clock} now={now} />],
    [t('teach.board.needs'), needing, needing > 0],
    [
      t('teach.board.caught'),
      total('bad') > 0 ? t('teach.board.share', { count: total('caught'), of: total('bad') }) : '–',
    ],
  ];
  return (
    <dl className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      {tiles.map(([label, value, urgent], index) => (
        <div
          key={index}
          className={clsx('rounded-lg border px-3.5 py-3', urgent && 'border-danger-line bg-danger-soft')}
        >
          <dt className="text-[13px] text-muted">{label}</dt>
          <dd className="mt-0.5 text-xl font-semibold tracking-tight sm:text-2xl">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

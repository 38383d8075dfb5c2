import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Tiles } from '@/components/ui/tiles';
import type { Board } from '@/lib/lab/board';
import { TimeLeft } from '../clock';

export function BoardTiles({ board: { group, rows, now } }: { board: Board }): ReactNode {
  const t = useTranslations();
  const needing = rows.filter(({ needs }) => needs).length;
  const total = (part: 'caught' | 'bad'): number => rows.reduce((sum, { score }) => sum + score[part], 0);
  const code =
    group.code === null ? t('teach.board.closed') : group.codeExpiresAt <= now ? t('teach.board.expired') : group.code;
  const caught = total('bad') > 0 ? t('teach.board.share', { count: total('caught'), of: total('bad') }) : '–';
  return (
    <Tiles
      tiles={[
        { label: t('teach.board.code', { count: rows.length, limit: group.seatLimit }), value: code },
        { label: t('lab.clock.left'), value: <TimeLeft clock={group.clock} now={now} /> },
        { label: t('teach.board.needs'), value: needing, urgent: needing > 0 },
        { label: t('teach.board.caught'), value: caught },
      ]}
    />
  );
}

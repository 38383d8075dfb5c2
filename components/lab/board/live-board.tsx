'use client';

import { Users } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { Panel } from '@/components/ui/panel';
import { REQUIRED_TASKS } from '@/lib/kernel/lab';
import type { Board, Wall } from '@/lib/lab/board';
import { Bar } from '../bar';
import { BoardTable } from './board-table';
import { BoardTiles } from './tiles';
import { useBoard } from './use-board';

/** The children go between the figures and the learners. */
export function LiveBoard({ rendered, children }: { rendered: Board; children: ReactNode }): ReactNode {
  const t = useTranslations('teach.board');
  const board = useBoard(rendered, 'board');
  const { group, rows } = board;
  return (
    <>
      {!group.alone && <BoardTiles board={board} />}
      {children}
      <Panel flush>
        {rows.length > 0 ? (
          <BoardTable classId={group.id} rows={rows} />
        ) : (
          <EmptyState icon={<Users />} title={t('waiting')}>
            {t('waitingHow')}
          </EmptyState>
        )}
      </Panel>
    </>
  );
}

export function LiveWall({ rendered }: { rendered: Wall }): ReactNode {
  const t = useTranslations('lab.short');
  const { learners, finished } = useBoard(rendered, 'wall');
  return REQUIRED_TASKS.map((task, index) => (
    <Bar key={task} good label={t(task)} count={finished[index] ?? 0} of={learners} />
  ));
}

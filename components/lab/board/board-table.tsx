import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { TONE_COLOURS } from '@/components/ui/tone';
import { RowLink, Table, Td, Th, Tr } from '@/components/ui/table';
import { REQUIRED_TASKS } from '@/lib/kernel/lab';
import type { BoardRow, Cell } from '@/lib/lab/board';
import { Saw } from '../checks';

const CELLS = {
  done: ['success', '✓'],
  helped: ['warning', '✓'],
  stuck: ['danger', '!'],
  working: ['info', '●'],
} as const;

/** Without room for a column for each task, a row names only the present one, so that why they are stuck stays in view. */
const WHEN_WIDE = '@max-[60rem]:hidden';

function Mark({ cell, label }: { cell: keyof typeof CELLS; label: string }): ReactNode {
  const [tone, mark] = CELLS[cell];
  return (
    <span
      className={`rounded-full px-2 py-0.5 text-xs font-medium whitespace-nowrap ${TONE_COLOURS[tone]}`}
    >{`${mark} ${label}`}</span>
  );
}

function TaskCell({ cell }: { cell: Cell }): ReactNode {
  const t = useTranslations('lab.cells');
  return (
    <td className={clsx('px-1.5', WHEN_WIDE)}>
      {cell === 'untouched' ? <span className="sr-only">{t(cell)}</span> : <Mark cell={cell} label={t(cell)} />}
    </td>
  );
}

function LastCheck({ row: { needs, last, outcome, drills, minutes, present } }: { row: BoardRow }): ReactNode {
  const t = useTranslations();
  const flags = [
    needs && needs !== 'failing' && t(`teach.board.${needs}`),
    minutes > 0 && t('teach.board.minutes', { minutes }),
    !present && t('teach.board.away'),
  ].filter(Boolean);
  return (
    <>
      {last && (
        <span className="mr-1.5 @min-[60rem]:hidden">
          <Mark cell={needs ? 'stuck' : 'working'} label={t(`lab.short.${last.task}`)} />
        </span>
      )}
      {flags.length > 0 && (
        <strong className={clsx('mr-1.5 font-semibold', needs && 'text-danger')}>{flags.join(' · ')}</strong>
      )}
      {last?.check.saw ? (
        <span className={last.check.status === 'fail' ? 'text-ink' : undefined}>
          <Saw saw={last.check.saw} values={last.check.values} />
        </span>
      ) : last ? (
        `${t('lab.status.todo')}: ${t(`lab.checks.${last.check.id}`)}`
      ) : (
        `${t(`lab.outcomes.${outcome}`)} ${t('teach.board.drills', { count: drills })}`
      )}
    </>
  );
}

export function BoardTable({ classId, rows }: { classId: string; rows: BoardRow[] }): ReactNode {
  const t = useTranslations();
  return (
    <Table
      head={
        <>
          <Th>{t('teach.board.learner')}</Th>
          {REQUIRED_TASKS.map((task) => (
            <Th key={task} className={clsx('px-1.5!', WHEN_WIDE)}>
              {t(`lab.short.${task}`)}
            </Th>
          ))}
          <Th className={WHEN_WIDE}>{t('teach.board.caughtColumn')}</Th>
          <Th>{t('teach.board.last')}</Th>
        </>
      }
    >
      {rows.map((row) => (
        <Tr key={row.seatId} className={row.needs && 'bg-danger-soft/50'}>
          <Td className="max-w-32 truncate @md:max-w-44">
            <span className="mr-2 text-xs text-muted tabular-nums">{String(row.number).padStart(2, '0')}</span>
            <RowLink href={`/lab/${classId}/seats/${row.seatId}`}>
              <Inert text={row.name} />
            </RowLink>
          </Td>
          {row.cells.map((cell, index) => (
            <TaskCell key={index} cell={cell} />
          ))}
          <Td className={clsx('whitespace-nowrap tabular-nums', WHEN_WIDE)}>
            {row.score.bad > 0 && t('teach.board.share', { count: row.score.caught, of: row.score.bad })}
          </Td>
          <Td className="w-full min-w-40 text-[13px] text-muted">
            <LastCheck row={row} />
          </Td>
        </Tr>
      ))}
    </Table>
  );
}

import type { ReactNode } from 'react';
import { DiffCounts, DiffView } from '@/components/text/diff';
import { diffOf, type DiffRow } from '@/components/text/diff-rows';
import { Panel } from '@/components/ui/panel';

const CONTEXT_ROWS = 3;
const GAP: DiffRow = { kind: 'same', text: '⋯', unterminated: false };

/** The changed lines, with a few around each. */
function nearChanges(rows: DiffRow[]): DiffRow[] {
  const near = rows.map((_, index) =>
    rows.slice(Math.max(0, index - CONTEXT_ROWS), index + CONTEXT_ROWS + 1).some(({ kind }) => kind !== 'same'),
  );
  return rows.flatMap((row, index) => (near[index] ? row : index === 0 || near[index - 1] ? GAP : []));
}

/** A file that was saved on Windows differs from one that was not in every line end, and in nothing that matters. */
export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

interface PolicyDiffProps {
  title: string;
  before: string;
  after: string;
  /** Leaves out what is far from any change. */
  brief?: boolean;
}

export function PolicyDiff({ title, before, after, brief }: PolicyDiffProps): ReactNode {
  const diff = diffOf(withPlainLineEnds(before), withPlainLineEnds(after));
  return (
    <Panel flush title={title} aside={<DiffCounts diff={diff} />}>
      <DiffView diff={brief ? { ...diff, rows: nearChanges(diff.rows) } : diff} />
    </Panel>
  );
}

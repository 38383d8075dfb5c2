import type { ReactNode } from 'react';
import { DiffCounts, DiffView } from '@/components/text/diff';
import { diffOf } from '@/components/text/diff-rows';
import { Panel } from '@/components/ui/panel';

interface DefinitionDiffProps {
  title: ReactNode;
  before: string;
  after: string;
  /** What can be done about it. */
  children: ReactNode;
}

export function DefinitionDiff({ title, before, after, children }: DefinitionDiffProps): ReactNode {
  const diff = diffOf(before, after);
  return (
    <Panel flush title={title} aside={<DiffCounts diff={diff} />}>
      <DiffView diff={diff} />
      <div className="border-t px-3.5 py-2.5">{children}</div>
    </Panel>
  );
}

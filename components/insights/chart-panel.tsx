import type { ReactNode } from 'react';
import { Panel } from '@/components/ui/panel';

interface ChartPanelProps {
  title: string;
  aside?: ReactNode;
  /** Said in place of the chart, where there is nothing to draw. */
  empty?: string | false;
  children: ReactNode;
}

export function ChartPanel({ empty, children, ...panel }: ChartPanelProps): ReactNode {
  return <Panel {...panel}>{empty ? <p className="py-8 text-center text-muted">{empty}</p> : children}</Panel>;
}

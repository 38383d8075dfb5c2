import type { ReactNode } from 'react';
import { DeadEnd } from '@/components/shell/dead-end';

export default function Forbidden(): ReactNode {
  return <DeadEnd why="forbidden" />;
}

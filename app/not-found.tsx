import type { ReactNode } from 'react';
import { DeadEnd } from '@/components/shell/dead-end';

export default function NotFound(): ReactNode {
  return (
    <main>
      <DeadEnd why="notFound" />
    </main>
  );
}

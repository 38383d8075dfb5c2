'use client';

import { useState, type ReactNode } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { useHydrated } from '@/components/ui/use-hydrated';

/** In the browser its content is made when it is first opened. What the server draws has it, and so needs no scripts. */
export function LazyDisclosure({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [wanted, setWanted] = useState(!useHydrated());
  return (
    <Disclosure summary={summary} onToggle={() => setWanted(true)}>
      {wanted && children}
    </Disclosure>
  );
}

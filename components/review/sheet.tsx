import type { ReactNode } from 'react';
import { Settling } from '@/components/keys/settling';
import { DeskNews } from './desk';

interface SheetProps {
  /** Names what it is about. The buttons, and any dialog or refusal of theirs, are made anew for another. */
  about?: string;
  bar: ReactNode;
  /** Changes whenever those buttons come to mean something else. */
  shown: string;
  children: ReactNode;
}

/** Something to read, which scrolls, above its buttons, which do not. News goes over the buttons, so that they stay put. */
export function Sheet({ about, bar, shown, children }: SheetProps): ReactNode {
  return (
    <article className="@container flex h-full min-w-0 flex-1 flex-col">
      <div data-scrolls tabIndex={-1} className="relative min-h-0 flex-1 overflow-y-auto outline-none">
        <div className="mx-auto flex max-w-5xl flex-col gap-3 px-4 py-4 md:px-6">{children}</div>
      </div>
      <div className="border-t bg-subtle has-[>div:empty]:hidden">
        <Settling
          key={about}
          shown={shown}
          className="mx-auto flex max-w-5xl flex-wrap items-center gap-2 px-4 py-3 md:px-6"
        >
          <DeskNews />
          {bar}
        </Settling>
      </div>
    </article>
  );
}

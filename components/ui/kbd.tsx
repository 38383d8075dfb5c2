import type { ReactNode } from 'react';

/** A key to press. It takes the colour of the text around it, and is left out where there is no keyboard. */
export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="inline-flex h-[18px] min-w-[18px] items-center justify-center rounded border border-current/30 px-1 font-sans text-[11px] leading-none font-medium pointer-coarse:hidden">
      {children}
    </kbd>
  );
}

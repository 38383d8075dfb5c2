import { ChevronRight } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

/** Detail that is one click away. It needs no JavaScript. */
export function Disclosure({
  summary,
  children,
  ...rest
}: { summary: ReactNode } & ComponentProps<'details'>): ReactNode {
  return (
    <details {...rest}>
      <summary className="flex min-h-6 w-fit list-none items-center gap-1 rounded text-[13px] text-muted select-none hover:text-ink [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className="size-3.5 shrink-0 transition-transform [[open]>summary>&]:rotate-90" />
        {summary}
      </summary>
      <div className="mt-2">{children}</div>
    </details>
  );
}

import type { ReactNode } from 'react';

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 text-[15px] font-semibold tracking-tight">
      <svg aria-hidden viewBox="0 0 32 32" className="size-[22px]">
        <rect width="32" height="32" rx="8" className="fill-primary" />
        <path
          d="M9.5 14.5l4.5 4.5 8.5-10M9 24h14"
          fill="none"
          strokeWidth="2.75"
          strokeLinecap="round"
          strokeLinejoin="round"
          className="stroke-on-primary"
        />
      </svg>
      Countersign
    </span>
  );
}

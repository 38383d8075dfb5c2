import type { ReactNode } from 'react';

/** The first letter of a name, or an icon, to go beside that name. */
export function Avatar({ name, icon }: { name: string; icon?: ReactNode }): ReactNode {
  return (
    <span
      aria-hidden
      className="grid size-7 shrink-0 place-items-center rounded-full border border-accent-line bg-accent-soft text-xs font-semibold text-accent uppercase select-none [&_svg]:size-3.5"
    >
      {icon ?? [...name][0]}
    </span>
  );
}

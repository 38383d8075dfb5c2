import { clsx } from 'clsx';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { LinkProgress } from './link-progress';

interface TableProps extends ComponentProps<'table'> {
  /** The `Th` cells of the heading row. The children are the other rows. */
  head: ReactNode;
  /** Where there is no room for columns, each row becomes a block. A cell that needs its heading then has `data-label`. */
  stacks?: boolean;
}

/** Goes inside `<Panel flush>`. What does not fit scrolls sideways. */
export function Table({ head, stacks, className, children, ...rest }: TableProps): ReactNode {
  return (
    <div className="@container relative overflow-x-auto">
      <table data-stacks={stacks} className={clsx('w-full text-left', className)} {...rest}>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Th({ className, ...rest }: ComponentProps<'th'>): ReactNode {
  return (
    <th
      scope="col"
      className={clsx('h-8 px-3.5 text-xs font-medium whitespace-nowrap text-muted', className)}
      {...rest}
    />
  );
}

export function Tr({ className, ...rest }: ComponentProps<'tr'>): ReactNode {
  return <tr className={clsx('relative border-t hover:bg-subtle', className)} {...rest} />;
}

export function Td({ className, ...rest }: ComponentProps<'td'>): ReactNode {
  return <td className={clsx('h-11 px-3.5 py-1.5', className)} {...rest} />;
}

/** A link that its whole row leads to. Another link in the row needs `relative` to stay within reach. */
export function RowLink({ className, children, ...rest }: ComponentProps<typeof Link>): ReactNode {
  return (
    <Link prefetch={false} className={clsx('font-medium after:absolute after:inset-0', className)} {...rest}>
      {children}
      <LinkProgress />
    </Link>
  );
}

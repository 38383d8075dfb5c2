import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClass, type ButtonProps } from './button';

/** A plain link, since the answer is a file and not a page. Without `download`, a refusal shows instead of being saved. */
export function DownloadLink({
  href,
  variant,
  size,
  children,
}: Pick<ButtonProps, 'variant' | 'size' | 'children'> & { href: string }): ReactNode {
  return (
    <a href={href} className={buttonClass({ variant, size })}>
      <Download aria-hidden />
      {children}
    </a>
  );
}

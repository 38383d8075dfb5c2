import { Fragment, type ReactNode } from 'react';
import type { Span } from '@/lib/kernel/suggestion';
import { segmentsOf, type Segment } from './segments';

function Piece({ text, hidden, marked }: Segment): ReactNode {
  const shown = hidden ? (
    <span
      dir="ltr"
      data-hidden-character
      className="mx-px rounded border border-warning-line bg-warning-soft px-1 font-mono text-[10px] font-semibold whitespace-nowrap text-warning"
    >
      {text}
    </span>
  ) : (
    text
  );
  return marked ? (
    <mark className="rounded-t-sm border-b-2 border-success bg-success-soft text-ink">{shown}</mark>
  ) : (
    shown
  );
}

/** Text from a ticket, an agent or a tool. It stays text, keeps its direction to itself, and hides nothing. */
export function Inert({ text, spans }: { text: string; spans?: Span[] }): ReactNode {
  return (
    <bdi dir="ltr" className="wrap-anywhere">
      {segmentsOf(text, spans).map((segment, index) => (
        <Fragment key={index}>{Piece(segment)}</Fragment>
      ))}
    </bdi>
  );
}

import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import type { Span } from '@/lib/kernel/suggestion';

export interface Segment {
  text: string;
  /** Inside one of the spans. */
  marked: boolean;
  /** `text` names characters that could not be seen. */
  hidden: boolean;
}

/** Past this many, each gets its name in plain text rather than an element of its own. */
const MAX_LABELS = 500;

function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** Cuts text where highlighting begins and ends, and puts a name in place of each invisible character. Nothing is left out. */
export function segmentsOf(text: string, spans: Span[] = []): Segment[] {
  const segments: Segment[] = [];
  let labels = 0;

  function addText(piece: string, marked: boolean): void {
    const last = segments.at(-1);
    if (last && !last.hidden && last.marked === marked) last.text += piece;
    else if (piece) segments.push({ text: piece, marked, hidden: false });
  }

  function add(part: string, marked: boolean): void {
    let position = 0;
    for (const { start, end, codePoint } of findHiddenCharacters(part)) {
      addText(part.slice(position, start), marked);
      if (labels++ < MAX_LABELS) segments.push({ text: codePoint, marked, hidden: true });
      else addText(`⟦${codePoint}⟧`, marked);
      position = end;
    }
    addText(part.slice(position), marked);
  }

  let position = 0;
  for (const [start, end] of mergeSpans(spans)) {
    add(text.slice(position, start), false);
    add(text.slice(start, end), true);
    position = end;
  }
  add(text.slice(position), false);
  return segments;
}

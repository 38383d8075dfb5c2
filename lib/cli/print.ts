import { pipeline } from 'node:stream/promises';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import { describeFinding } from '@/lib/kernel/phrase';
import type { Flaw } from '@/lib/log/chain-check';

/** Others' text on one line of a terminal, where a control character could hide or forge what is printed around it. */
export function printable(text: string): string {
  let shown = text;
  for (const { start, end, codePoint } of findHiddenCharacters(text).reverse())
    shown = `${shown.slice(0, start)}<${codePoint}>${shown.slice(end)}`;
  return shown.replace(/[\r\n]+/g, ' ');
}

export function describeFlaw(flaw: Flaw): {
  kind: string;
  detail: string;
  seq?: number;
  actionId?: string;
  path?: string;
} {
  return {
    kind: flaw.id.replace(/^\w+\./, ''),
    detail: describeFinding(flaw),
    seq: flaw.seq,
    actionId: flaw.actionId,
    path: flaw.values?.path?.toString(),
  };
}

export function printFlaws(flaws: Flaw[]): void {
  for (const flaw of flaws) console.log(`- ${printable(describeFinding(flaw))}`);
}

export function printAll(chunks: AsyncIterable<string>): Promise<void> {
  return pipeline(chunks, process.stdout, { end: false });
}

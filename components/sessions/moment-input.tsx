'use client';

import { useState, type ReactNode } from 'react';
import { useBrowserClock } from '@/components/ui/browser-clock';
import { Input } from '@/components/ui/field';
import { MINUTE_MS } from '@/lib/kernel/time';

function localText(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

/** Typed in the viewer's own zone, and sent as an instant, so that the address means the same to everyone. */
export function MomentInput({ name, at }: { name: string; at?: string }): ReactNode {
  const [typed, setTyped] = useState<string>();
  const inBrowser = useBrowserClock() !== undefined;
  const text = typed ?? (at && inBrowser ? localText(at) : '');
  const instant =
    typed === undefined ? at : typed && Number.isFinite(Date.parse(typed)) && new Date(typed).toISOString();
  return (
    <>
      <Input type="datetime-local" value={text} onChange={({ target }) => setTyped(target.value)} />
      {instant && <input type="hidden" name={name} value={instant} />}
    </>
  );
}

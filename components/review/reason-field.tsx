'use client';

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Field, Textarea } from '@/components/ui/field';
import { LIMITS } from '@/lib/kernel/limits';
import { latestNote, saveDraft, useDraft } from './drafts';

const STOCK = {
  reject: ['category', 'evidence', 'duplicate', 'scope', 'byHand'],
  rejectBatch: ['category', 'duplicate', 'scope', 'byHand'],
  ask: ['why', 'source', 'customer'],
  release: ['checked', 'routine'],
  supply: ['read', 'noRule'],
  dismiss: ['handled', 'noAction', 'mistake'],
  close: ['handled', 'noAction'],
} as const;

type Stocked = keyof typeof STOCK;
type StockKey = `${(typeof STOCK)[Stocked][number]}`;

interface ReasonFieldProps {
  label: string;
  kind: string;
  /** The action or the session that the note is about. */
  about: string;
}

/** A reason, typed or taken from stock. It is kept until it has been sent. */
export function ReasonField({ label, kind, about }: ReasonFieldProps): ReactNode {
  const t = useTranslations('review.stock');
  const text = useDraft(about, kind);
  const field = useRef<HTMLTextAreaElement>(null);
  const [own] = useState(() => latestNote(kind));
  const keys: readonly StockKey[] = kind in STOCK ? STOCK[kind as Stocked] : [];
  const stock = keys.length > 0 ? [...new Set([...keys.map((key) => t(`reasons.${key}`)), ...(own ? [own] : [])])] : [];

  function take(reason: string): void {
    saveDraft(about, kind, reason);
    field.current?.focus();
  }

  function press(event: KeyboardEvent<HTMLTextAreaElement>): void {
    // Safari has ended the composition by the time that it reports the key which ended it, and marks that key with 229.
    if (event.nativeEvent.isComposing || event.keyCode === 229 || event.shiftKey) return;
    const at = stock.indexOf(text);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && stock.length > 0 && (text === '' || at >= 0)) {
      event.preventDefault();
      take(stock.at((at < 0 ? Math.min(step, 0) : at + step) % stock.length) ?? '');
    } else if (event.key === 'Enter' && !matchMedia('(pointer: coarse)').matches) {
      event.preventDefault();
      if (!event.repeat) event.currentTarget.form?.requestSubmit();
    }
  }

  return (
    <>
      <Field label={label}>
        <Textarea
          ref={field}
          name="reason"
          required
          maxLength={LIMITS.reasonChars}
          value={text}
          onChange={({ target }) => saveDraft(about, kind, target.value)}
          onKeyDown={press}
        />
      </Field>
      {stock.length > 0 && (
        <div role="group" aria-label={t('label')} className="space-y-1">
          {stock.map((reason) => (
            <button
              key={reason}
              type="button"
              tabIndex={-1}
              aria-pressed={reason === text}
              onClick={() => take(reason)}
              className={clsx(
                'block w-full truncate rounded-md border px-2.5 py-1 text-left text-[13px] pointer-coarse:py-2',
                reason === text ? 'border-accent-line bg-accent-soft text-accent' : 'text-soft hover:bg-hover',
              )}
            >
              {reason}
            </button>
          ))}
          <p className="pt-1 text-xs text-muted pointer-coarse:hidden">{t('hint')}</p>
        </div>
      )}
    </>
  );
}

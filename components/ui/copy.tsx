'use client';

import { clsx } from 'clsx';
import { Check, Copy, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useState, type ReactNode } from 'react';
import { buttonClass } from './button';
import { copyText } from './clipboard';

const FEEDBACK_MS = 2000;
const ICONS = { copy: Copy, copied: Check, copyFailed: X };

interface CopyProps {
  text: string;
  /** What the text is, for the button's name: "token" gives "Copy token". */
  what?: string;
  /** For text that appears in place of the button that asked for it. */
  autoFocus?: boolean;
}

export function CopyButton({ text, what, autoFocus, labelled }: CopyProps & { labelled?: boolean }): ReactNode {
  const t = useTranslations('ui');
  const [state, setState] = useState<keyof typeof ICONS>('copy');
  useEffect(() => {
    if (state === 'copy') return undefined;
    const timer = setTimeout(setState, FEEDBACK_MS, 'copy');
    return () => clearTimeout(timer);
  }, [state]);

  const Icon = ICONS[state];
  const name = what ? t('copyNamed', { what }) : t('copy');
  return (
    <span className="relative inline-flex shrink-0">
      <button
        type="button"
        autoFocus={autoFocus}
        aria-label={name}
        title={state === 'copy' ? name : t(state)}
        className={
          labelled
            ? buttonClass({ size: 'sm' })
            : 'grid size-6 place-items-center rounded text-muted hover:bg-active hover:text-ink'
        }
        onClick={({ currentTarget }) =>
          void copyText(text, currentTarget).then((copied) => setState(copied ? 'copied' : 'copyFailed'))
        }
      >
        <Icon
          aria-hidden
          className={clsx('size-3.5', state === 'copied' && 'text-success', state === 'copyFailed' && 'text-danger')}
        />
        {labelled && t('copy')}
      </button>
      <span role="status" className="sr-only">
        {state !== 'copy' && t(state)}
      </span>
    </span>
  );
}

/** An id or a digest within a line. The children may be a shorter form; the whole text is what is copied. */
export function Copyable({ text, what, children }: CopyProps & { children?: ReactNode }): ReactNode {
  return (
    <span className="inline-flex max-w-full items-center gap-0.5">
      <code title={children ? text : undefined} className="min-w-0 wrap-anywhere">
        {children ?? text}
      </code>
      <CopyButton text={text} what={what} />
    </span>
  );
}

/** A link, a token or a command, shown whole. Code, whose lines mean something, `scrolls` instead of wrapping. */
export function CopyBlock({ text, what, autoFocus, scrolls }: CopyProps & { scrolls?: boolean }): ReactNode {
  return (
    <div className="flex items-start gap-3 rounded-lg border bg-subtle py-1.5 pr-1.5 pl-3">
      <pre
        tabIndex={scrolls ? 0 : undefined}
        className={clsx(
          'min-w-0 flex-1 py-1 text-xs leading-5 text-ink select-all',
          scrolls ? 'overflow-x-auto' : 'whitespace-pre-wrap wrap-anywhere',
        )}
      >
        {text}
      </pre>
      <CopyButton text={text} what={what} autoFocus={autoFocus} labelled />
    </div>
  );
}

'use client';

import { clsx } from 'clsx';
import { Search } from 'lucide-react';
import Form from 'next/form';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, type ComponentProps, type ReactNode } from 'react';
import { Input } from '@/components/ui/field';
import { Kbd } from '@/components/ui/kbd';
import { LIMITS } from '@/lib/kernel/limits';

export const SEARCH_PATH = '/search';

export function SearchInput({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <>
      <Search
        aria-hidden
        className="pointer-events-none absolute top-1/2 left-2.5 size-4 -translate-y-1/2 text-muted"
      />
      <Input
        type="search"
        name="q"
        autoComplete="off"
        enterKeyHint="search"
        maxLength={LIMITS.searchChars}
        className={clsx('pl-8', className)}
        {...props}
      />
    </>
  );
}

/** The shell's box, which `/` puts the cursor in. The search page has a larger one, which then takes the key. */
export function SearchBox(): ReactNode {
  const t = useTranslations('search');
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    function press(event: KeyboardEvent): void {
      if (event.key !== '/' || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      const typing = (event.target as Element).matches?.('textarea, select, input:not([type=checkbox], [type=radio])');
      if (typing || document.querySelector('[role=dialog]')) return;
      const box = document.querySelector<HTMLInputElement>('main [name=q]') ?? input.current;
      if (!box?.checkVisibility()) box?.closest<HTMLElement>('[popover]')?.showPopover();
      event.preventDefault();
      box?.focus();
      box?.select();
    }
    document.addEventListener('keydown', press);
    return () => document.removeEventListener('keydown', press);
  }, []);

  return (
    <Form
      action={SEARCH_PATH}
      prefetch={false}
      role="search"
      aria-label={t('label')}
      className="group relative mx-2.5 mb-2"
      onSubmit={({ currentTarget }) => currentTarget.closest<HTMLElement>(':popover-open')?.hidePopover()}
    >
      <SearchInput
        ref={input}
        aria-label={t('label')}
        aria-keyshortcuts="/"
        placeholder={t('label')}
        onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
        // Its words have gone to the search page, or been given up.
        onBlur={({ currentTarget }) => document.hasFocus() && currentTarget.form?.reset()}
      />
      <span
        aria-hidden
        className="pointer-events-none absolute top-1.5 right-2 flex text-muted group-focus-within:hidden"
      >
        <Kbd>/</Kbd>
      </span>
    </Form>
  );
}

'use client';

import Form from 'next/form';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, type ReactNode } from 'react';
import { hrefOf } from '@/components/links';
import { SEARCH_PATH, SearchInput } from './search-box';

const TYPING_PAUSE_MS = 150;

interface LiveSearchProps {
  words?: string;
  kind?: string;
}

/** The search page's box. Its words go into the address as they are typed. */
export function LiveSearch({ words = '', kind }: LiveSearchProps): ReactNode {
  const t = useTranslations('search');
  const router = useRouter();
  const input = useRef<HTMLInputElement>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  /** What this box has asked for. Any other words in the address came from the shell's box or the browser's history. */
  const asked = useRef(new Set<string>());

  useEffect(() => {
    const box = input.current;
    if (!box) return;
    if (!asked.current.has(words)) {
      box.value = words;
      box.focus();
    }
    if (box.value.trim() === words) asked.current.clear();
  }, [words]);

  useEffect(() => () => clearTimeout(pause.current), []);

  function ask(): void {
    clearTimeout(pause.current);
    pause.current = setTimeout(() => {
      const q = input.current?.value.trim() ?? '';
      asked.current.add(q);
      router.replace(hrefOf(SEARCH_PATH, { q, kind }), { scroll: false });
    }, TYPING_PAUSE_MS);
  }

  return (
    <Form action={SEARCH_PATH} prefetch={false} replace role="search" aria-label={t('box')} className="relative">
      {kind && <input type="hidden" name="kind" value={kind} />}
      <SearchInput
        ref={input}
        defaultValue={words}
        aria-label={t('box')}
        placeholder={t('box')}
        className="h-10"
        // While Chinese is being composed, the box holds its spelling in Latin letters.
        onInput={({ nativeEvent }) => nativeEvent.isComposing || ask()}
        onCompositionEnd={ask}
        // A result that has been clicked must not be replaced by the answer to the last keystroke.
        onBlur={() => clearTimeout(pause.current)}
      />
    </Form>
  );
}

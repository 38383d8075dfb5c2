import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { useLanguage } from '@/components/text/finding';
import type { Search } from './search';

const PREVIEW = 4;
const CHINESE = /\p{sc=Han}/u;

interface PhraseChipsProps {
  phrases: string[];
  whole: boolean;
  search?: Search;
}

/** A list of phrases. Cut short, it leads with those that were searched for, then those in the viewer's language. */
export function PhraseChips({ phrases, whole, search }: PhraseChipsProps): ReactNode {
  const t = useTranslations('rules');
  const readsChinese = useLanguage() === 'zh';
  const found = new Set(search ? phrases.filter(search) : []);
  const familiar = phrases.filter((phrase) => CHINESE.test(phrase) === readsChinese);
  const shown = whole ? phrases : [...new Set([...found, ...familiar, ...phrases])].slice(0, PREVIEW);
  const hidden = new Set(phrases).size - shown.length;
  return (
    <span className="flex flex-wrap items-baseline gap-1">
      {shown.map((phrase, index) => (
        <span
          key={index}
          className={clsx(
            'rounded px-1.5 text-[13px]/5.5',
            found.has(phrase) ? 'bg-accent-soft font-semibold text-accent ring-1 ring-accent-line' : 'bg-hover',
          )}
        >
          <Inert text={phrase} />
        </span>
      ))}
      {hidden > 0 && <span className="px-0.5 text-xs text-muted">{t('more', { count: hidden })}</span>}
    </span>
  );
}

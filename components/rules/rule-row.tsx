import { clsx } from 'clsx';
import { ChevronRight, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Fragment, type ReactNode } from 'react';
import { useLanguage } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { inLanguage } from '@/lib/skills/language';
import { PHRASE_LISTS } from '@/lib/skills/pack';
import type { DraftRule } from './draft/draft';
import { EntryBadge } from './entry-badge';
import { MistakeList } from './mistake-list';
import { PhraseChips } from './phrase-chips';
import { RuleForm } from './rule-form';
import type { Search } from './search';
import { useEditor } from './use-editor';
import { useEntry } from './use-entry';

function RuleSummary({ rule, whole, search }: { rule: DraftRule; whole: boolean; search?: Search }): ReactNode {
  const t = useTranslations('rules');
  const recommendation = inLanguage(rule.recommendation ?? {}, useLanguage());
  return (
    <dl className="grid grid-cols-[3.25rem_minmax(0,1fr)] items-baseline gap-x-2 gap-y-1">
      {PHRASE_LISTS.filter((list) => rule[list]?.length).map((list) => (
        <Fragment key={list}>
          <dt className="text-xs text-muted">{t(`lists.${list}.short`)}</dt>
          <dd>
            <PhraseChips phrases={rule[list] ?? []} whole={whole} search={search} />
          </dd>
        </Fragment>
      ))}
      {whole && recommendation && (
        <>
          <dt className="text-xs text-muted">{t('advises')}</dt>
          <dd className="text-soft">
            <Inert text={recommendation} />
          </dd>
        </>
      )}
    </dl>
  );
}

/** One rule in short. It opens as a form for an admin, and as the whole of its lists for anyone else. */
export function RuleRow({ rule, search }: { rule: DraftRule; search?: Search }): ReactNode {
  const t = useTranslations();
  const { edits } = useEditor();
  const [entry, ref] = useEntry('rules', rule, rule.categoryKey);
  const { isOpen, mistakes } = entry;
  const isForm = isOpen && edits;
  return (
    <div
      ref={ref}
      id={rule.key}
      role="group"
      aria-label={t('rules.rule', { id: rule.id })}
      className={clsx(
        'relative scroll-mt-4 scroll-mb-32 border-t px-3.5 py-2.5',
        isOpen ? 'shadow-[inset_3px_0_var(--color-accent)]' : 'hover:bg-subtle',
        isForm ? 'space-y-3' : 'grid gap-x-3 gap-y-1.5 sm:grid-cols-[9.5rem_minmax(0,1fr)]',
      )}
    >
      <div className="flex flex-wrap content-start items-center gap-1.5">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={entry.toggle}
          // While it is closed, the whole row is the button.
          className={clsx(
            'flex min-w-0 items-center gap-1 rounded text-left',
            !isOpen && 'after:absolute after:inset-0',
          )}
        >
          <ChevronRight aria-hidden className={clsx('size-3.5 shrink-0 text-muted', isOpen && 'rotate-90')} />
          <span className="font-mono text-[13px]/5.5 font-semibold">
            <Inert text={rule.id || t('rules.unnamed')} />
          </span>
        </button>
        {rule.categoryKey && (
          <Badge tone={rule.strength === 'strong' ? 'info' : 'neutral'}>{t(`rules.strength.${rule.strength}`)}</Badge>
        )}
        {rule.risk && (
          <Badge tone="danger">
            <TriangleAlert aria-hidden />
            {t('words.risk.high')}
          </Badge>
        )}
        <EntryBadge entry={entry} />
      </div>
      {isForm ? (
        <RuleForm rule={rule} entry={entry} />
      ) : (
        <div className="space-y-1">
          <RuleSummary rule={rule} whole={isOpen} search={search} />
          <MistakeList mistakes={mistakes} />
        </div>
      )}
    </div>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { LANGUAGES } from '@/lib/skills/language';
import { PHRASE_LISTS, type Category, type Rule } from '@/lib/skills/pack';
import { useDraftCategoryName } from './category-name';
import type { Change } from './draft/changes';

const TONES = { added: 'success', edited: 'info', removed: 'danger' } as const;

type Facets = Record<string, string[]>;

/** An entry as lists of words under the labels of its form, which makes any two versions of it comparable. */
function useFacets(): (entry?: Category | Rule | number) => Facets {
  const t = useTranslations('rules');
  return (entry) => {
    if (entry === undefined) return {};
    if (typeof entry === 'number') return { [t('settings.minLength')]: [String(entry)] };
    const facets: Facets = {};
    function add(label: string, value?: string): void {
      if (value) facets[label] = [value];
    }
    if ('label' in entry) {
      for (const language of LANGUAGES) add(t('fields.labelIn', { language }), entry.label[language]);
    } else {
      for (const list of PHRASE_LISTS) facets[t(`lists.${list}.short`)] = entry[list] ?? [];
      add(t('fields.category'), entry.category);
      add(t('fields.strength'), t(`strength.${entry.strength}`));
      add(t('change.risk'), entry.risk && t('fields.highRisk'));
    }
    for (const language of LANGUAGES) add(t('fields.recommendationIn', { language }), entry.recommendation?.[language]);
    return facets;
  };
}

/** The words that a change takes out and puts in. */
export function ChangeDetail({ change }: { change: Change }): ReactNode {
  const facetsOf = useFacets();
  const [before, after] = [facetsOf(change.before), facetsOf(change.after)];
  return Object.keys({ ...before, ...after }).map((label) => {
    const [old, now] = [before[label] ?? [], after[label] ?? []];
    const removed = old.filter((word) => !now.includes(word)).join(', ');
    const added = now.filter((word) => !old.includes(word)).join(', ');
    return (
      (removed || added) && (
        <p key={label} className="space-x-1.5 text-[13px]/6">
          <span className="text-muted">{label}</span>
          {removed && (
            <del className="rounded bg-danger-soft px-1 no-underline">
              − <Inert text={removed} />
            </del>
          )}
          {added && (
            <ins className="rounded bg-success-soft px-1 no-underline">
              + <Inert text={added} />
            </ins>
          )}
        </p>
      )
    );
  });
}

export function ChangeTitle({ change }: { change: Change }): ReactNode {
  const t = useTranslations('rules');
  const nameOf = useDraftCategoryName();
  if (change.part === 'minLength') return t('settings.title');
  if (change.part === 'rules') return <Inert text={t('rule', { id: change.id })} />;
  return <Inert text={t('category', { name: nameOf((change.after ?? change.before)!) })} />;
}

export function ChangeList({ changes }: { changes: Change[] }): ReactNode {
  const t = useTranslations('rules.change');
  return (
    <ul className="divide-y rounded-lg border">
      {changes.map((change, index) => {
        const kind = change.before === undefined ? 'added' : change.after === undefined ? 'removed' : 'edited';
        return (
          <li key={index} className="px-3 py-2">
            <p className="flex items-center gap-2 font-medium">
              <ChangeTitle change={change} />
              <Badge tone={TONES[kind]}>{t(kind)}</Badge>
            </p>
            {kind !== 'removed' && <ChangeDetail change={change} />}
          </li>
        );
      })}
    </ul>
  );
}

import { Pencil } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useId, type ReactNode } from 'react';
import { useLanguage } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Button } from '@/components/ui/button';
import { Panel } from '@/components/ui/panel';
import { inLanguage } from '@/lib/skills/language';
import { CategoryForm } from './category-form';
import { useDraftCategoryName } from './category-name';
import type { DraftCategory } from './draft/draft';
import { EntryBadge } from './entry-badge';
import { MistakeList } from './mistake-list';
import { useEditor } from './use-editor';
import { useEntry } from './use-entry';

/** A category, with its rules as the children. */
export function CategorySection({ category, children }: { category: DraftCategory; children: ReactNode }): ReactNode {
  const t = useTranslations('rules');
  const { edits } = useEditor();
  const [entry, ref] = useEntry('categories', category);
  const name = useDraftCategoryName()(category);
  const language = useLanguage();
  const titleId = useId();
  return (
    <Panel flush aria-labelledby={titleId}>
      <div ref={ref} id={category.key} className="scroll-mt-4 scroll-mb-44 bg-subtle px-3.5 py-2.5">
        <div className="flex min-h-7 flex-wrap items-center gap-x-2">
          <h2 id={titleId} className="text-[15px] font-semibold">
            <Inert text={name} />
          </h2>
          <code className="text-muted">
            <Inert text={category.id} />
          </code>
          <EntryBadge entry={entry} />
          {edits && (
            <Button
              variant="ghost"
              size="sm"
              aria-label={t('editNamed', { name })}
              aria-expanded={entry.isOpen}
              className="-mr-1.5 ml-auto"
              onClick={entry.toggle}
            >
              <Pencil aria-hidden />
              {t('edit')}
            </Button>
          )}
        </div>
        {edits && entry.isOpen ? (
          <CategoryForm category={category} entry={entry} />
        ) : (
          <>
            <p className="text-[13px] text-muted">
              <Inert text={inLanguage(category.recommendation, language)} />
            </p>
            <MistakeList mistakes={entry.mistakes} />
          </>
        )}
      </div>
      {children}
    </Panel>
  );
}

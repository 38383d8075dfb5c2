import { Plus, Search } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { addCategory } from './draft/edits';
import { useEditor } from './use-editor';

/** The children are further ways to add categories. */
export function Toolbar({ children }: { children?: ReactNode }): ReactNode {
  const t = useTranslations('rules');
  const { edits, query, setQuery, edit, open, newKey } = useEditor();

  function add(): void {
    const key = newKey();
    setQuery('');
    edit((draft) => addCategory(draft, key));
    open({ key, fresh: true });
  }

  return (
    <div className="flex flex-wrap gap-2">
      <div className="relative flex-1 basis-56">
        <Search aria-hidden className="pointer-events-none absolute top-2 left-2.5 size-4 text-muted" />
        <Input
          type="search"
          aria-label={t('search.label')}
          placeholder={t('search.label')}
          value={query}
          className="pl-8"
          onChange={({ target }) => {
            setQuery(target.value);
            open(undefined);
          }}
        />
      </div>
      {edits && (
        <Button onClick={add}>
          <Plus aria-hidden />
          {t('addCategory')}
        </Button>
      )}
      {children}
    </div>
  );
}

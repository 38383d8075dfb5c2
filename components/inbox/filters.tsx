import { ListFilter, X } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useState, type KeyboardEvent, type ReactNode, type SubmitEvent } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Field, Select } from '@/components/ui/field';
import type { Choices } from '@/lib/inbox/query';
import { INBOX_FACETS, TIME_LEFT, TIMED_TABS, type InboxView } from '@/lib/kernel/inbox';
import { inboxHref } from './address';
import type { FacetName, Filter } from './facet-name';

const FILTERS: Filter[] = [...INBOX_FACETS, 'within'];

export function filtersOf(view: InboxView): [Filter, string][] {
  return FILTERS.flatMap((filter): [Filter, string][] => (view[filter] ? [[filter, view[filter]]] : []));
}

export function unfiltered({ tab, sort }: InboxView): InboxView {
  return { tab, sort };
}

interface FiltersProps {
  view: InboxView;
  nameOf: FacetName;
}

interface FilterFormProps extends FiltersProps {
  choices: Choices;
}

function FilterForm({ view, choices, nameOf, onApply }: FilterFormProps & { onApply(): void }): ReactNode {
  const t = useTranslations('inbox.filter');
  const router = useRouter();

  function optionsOf(filter: Filter): [value: string, label: string][] {
    if (filter === 'within')
      return TIMED_TABS.includes(view.tab) ? TIME_LEFT.map((each) => [each, nameOf(filter, each)]) : [];
    const present = view[filter];
    const isListed = !present || choices[filter].some(({ value }) => value === present);
    return [...choices[filter], ...(isListed ? [] : [{ value: present, items: 0 }])].map(({ value, items }) => [
      value,
      t('choice', { name: nameOf(filter, value), items }),
    ]);
  }

  function apply(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    onApply();
    router.push(inboxHref({ ...unfiltered(view), ...Object.fromEntries(new FormData(event.currentTarget)) }));
  }

  function applyOnEnter(event: KeyboardEvent<HTMLSelectElement>): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <form onSubmit={apply} className="space-y-4">
      <div className="grid gap-3 sm:grid-cols-2">
        {FILTERS.filter((filter) => optionsOf(filter).length > 0).map((filter) => (
          <Field key={filter} label={t(`names.${filter}`)}>
            <Select name={filter} defaultValue={view[filter] ?? ''} onKeyDown={applyOnEnter}>
              <option value="">{t('any')}</option>
              {optionsOf(filter).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
        ))}
      </div>
      <DialogActions>
        {filtersOf(view).length > 0 && <ButtonLink href={inboxHref(unfiltered(view))}>{t('clear')}</ButtonLink>}
        <Button type="submit" variant="primary">
          {t('apply')}
        </Button>
      </DialogActions>
    </form>
  );
}

export function FilterDialog(props: FilterFormProps): ReactNode {
  const t = useTranslations('inbox.filter');
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      title={t('title')}
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button variant="ghost" size="sm" aria-keyshortcuts="F" title={`${t('button')} (F)`}>
          <ListFilter aria-hidden />
          {t('button')}
        </Button>
      }
    >
      <FilterForm {...props} onApply={() => setOpen(false)} />
    </Dialog>
  );
}

/** The filters that are on. Each is a link to the view without it. */
export function FilterChips({ view, nameOf, total }: FiltersProps & { total: number }): ReactNode {
  const t = useTranslations('inbox.filter');
  const filters = filtersOf(view);
  if (filters.length === 0) return null;
  return (
    <div className="flex items-start gap-2 border-b px-2.5 py-1.5">
      <div className="flex min-w-0 flex-1 flex-wrap gap-1">
        {filters.map(([filter, value]) => (
          <Link
            key={filter}
            href={inboxHref({ ...view, [filter]: undefined })}
            prefetch={false}
            aria-label={t('remove', { name: nameOf(filter, value) })}
            className="flex h-6 max-w-full items-center gap-1 rounded-md border bg-subtle pr-1 pl-2 text-xs hover:bg-hover"
          >
            <bdi className="truncate">{nameOf(filter, value)}</bdi>
            <X aria-hidden className="size-3.5 shrink-0 text-muted" />
          </Link>
        ))}
      </div>
      <p className="w-16 pt-1 text-right text-xs text-muted tabular-nums">{t('left', { total })}</p>
    </div>
  );
}

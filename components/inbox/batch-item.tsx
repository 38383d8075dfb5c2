import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { effectOf } from '@/components/review/change-panel';
import { spansOf } from '@/components/review/checks-panel';
import { ToRead } from '@/components/review/read-on';
import { DiffView, FileView } from '@/components/text/diff';
import { diffOf } from '@/components/text/diff-rows';
import { useCategoryName } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { shortDigest } from '@/components/text/short-digest';
import { Checkbox } from '@/components/ui/field';
import type { BatchCard } from '@/lib/inbox/batch';
import type { Category } from '@/lib/skills/pack';

interface BatchItemProps {
  item: BatchCard;
  categories: Category[];
  included: boolean;
  onChange(included: boolean): void;
}

/** The grounds beside the whole change. Nothing of either is cut off. */
export function BatchItem({
  item: { name, action, card, ticket },
  categories,
  included,
  onChange,
}: BatchItemProps): ReactNode {
  const t = useTranslations('review');
  const categoryName = useCategoryName(categories);
  const { suggestion, reason, changes } = card;
  const claim = suggestion
    ? `${categoryName(suggestion.category)} · ${suggestion.confidenceNote}`
    : (reason ?? t('claims.noReason'));
  return (
    <section aria-label={name} className={clsx('overflow-clip rounded-lg border', !included && 'border-dashed')}>
      <div className="flex flex-wrap items-center justify-between gap-x-3 border-b bg-subtle px-3.5 py-1.5">
        <Checkbox
          checked={included}
          onChange={({ target }) => onChange(target.checked)}
          className={clsx('font-semibold', !included && 'text-muted line-through')}
          label={<Inert text={name} />}
        />
        <span className="text-xs text-muted">
          {t('references.fingerprint')} <code>{shortDigest(action.fingerprint)}</code>
        </span>
      </div>
      <div className="grid @2xl:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <div className="space-y-2 px-3.5 py-2.5">
          {ticket?.title && (
            <p className="font-medium">
              <Inert text={ticket.title} />
            </p>
          )}
          {ticket && (
            <p className="whitespace-pre-wrap">
              <Inert text={ticket.description} spans={spansOf(suggestion)} />
            </p>
          )}
          <p className="rounded-md border border-dashed border-control px-2 py-1 text-xs text-soft">
            <Inert text={claim} />
          </p>
        </div>
        <div className="border-t @2xl:border-t-0 @2xl:border-l">
          {changes.length === 0 && <FileView text={JSON.stringify(card.input, null, 2)} />}
          {changes.map((change) => (
            <div key={change.target}>
              <p className="px-3.5 pt-2 text-xs text-muted">
                {t(`change.effect.${effectOf(change)}`)} ·{' '}
                <code className="text-ink">
                  <Inert text={change.target} />
                </code>
              </p>
              <DiffView diff={diffOf(change.before ?? '', change.after ?? '')} />
            </div>
          ))}
        </div>
      </div>
      <ToRead />
    </section>
  );
}

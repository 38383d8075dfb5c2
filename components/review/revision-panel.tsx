import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { DiffView } from '@/components/text/diff';
import { diffOf } from '@/components/text/diff-rows';
import { useCategoryName } from '@/components/text/finding';
import { VersionDiff } from '@/components/tickets/version-diff';
import { Panel } from '@/components/ui/panel';
import type { Card } from '@/lib/kernel/records';
import type { Review } from '@/lib/views/review';

const PARTS = [
  'category',
  'recommendation',
  'confidence',
  'evidence',
  'reason',
  'target',
  'before',
  'content',
  'arguments',
  'warnings',
  'approvals',
] as const;

function Part({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid @xl:grid-cols-[9rem_minmax(0,1fr)]">
      <dt className="px-3.5 pt-2 text-[13px] text-muted">{name}</dt>
      <dd className="min-w-0">{children}</dd>
    </div>
  );
}

/** How this card differs from the one that a person last saw. */
export function RevisionPanel({ review: { card, ticket, previous, categories } }: { review: Review }): ReactNode {
  const t = useTranslations();
  const nameOf = useCategoryName(categories);
  if (!previous || card.erased) return null;

  function partsOf({
    suggestion,
    reason,
    changes,
    input,
    warnings,
    policy,
  }: Card): Record<(typeof PARTS)[number], string | undefined> {
    const evidence = suggestion?.evidence.map((piece) =>
      piece.kind === 'rule' ? piece.ruleId : piece.kind === 'quote' ? `“${piece.text}”` : t('review.evidence.none'),
    );
    return {
      category: suggestion && nameOf(suggestion.category),
      recommendation: suggestion?.recommendation,
      confidence: suggestion?.confidenceNote,
      evidence: evidence?.join('\n'),
      reason,
      target: changes.map(({ target }) => target).join('\n'),
      before: changes.map(({ before }) => before).join('\n'),
      // A suggestion's file only repeats its fields.
      content: suggestion ? undefined : changes.map(({ after }) => after).join('\n'),
      arguments: changes.length === 0 ? JSON.stringify(input, null, 2) : undefined,
      warnings: warnings.map(({ gate }) => t(`words.gate.${gate}`)).join('\n'),
      approvals: String(policy.approvals),
    };
  }

  const [before, after] = [partsOf(previous.card), partsOf(card)];
  const changed = PARTS.filter((part) => before[part] !== after[part]);
  const isNewTicket = ticket && previous.ticket && ticket.version !== previous.ticket.version;
  const lines = (text = ''): string => text && `${text}\n`;
  return (
    <Panel flush title={t('review.since.title', { revision: previous.card.revision })}>
      {changed.length === 0 && !isNewTicket && <p className="px-3.5 py-2.5 text-muted">{t('review.since.nothing')}</p>}
      <dl className="divide-y empty:hidden">
        {isNewTicket && (
          <Part name={t('review.since.parts.ticket')}>
            <VersionDiff before={previous.ticket} after={ticket} />
          </Part>
        )}
        {changed.map((part) => (
          <Part key={part} name={t(`review.since.parts.${part}`)}>
            <DiffView prose diff={diffOf(lines(before[part]), lines(after[part]))} />
          </Part>
        ))}
      </dl>
    </Panel>
  );
}

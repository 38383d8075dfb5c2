import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { actionHref } from '@/components/links';
import { useCategoryName } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { ButtonLink } from '@/components/ui/button';
import { Facts } from '@/components/ui/facts';
import { Panel } from '@/components/ui/panel';
import type { Review } from '@/lib/views/review';

/** What was written for a ticket, and who allowed it. */
export function WrittenResult({ review: { action, card, categories, decisions } }: { review: Review }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const nameOf = useCategoryName(categories);
  if (!card.suggestion) return null;
  const approvers = decisions
    .filter(({ revision, verdict }) => revision === action.revision && verdict === 'approve')
    .map(({ reviewerName }) => reviewerName);
  return (
    <Panel
      title={t('tickets.result.title')}
      aside={
        <ButtonLink href={actionHref(action.id)} size="sm">
          {t('sessions.openCard')}
        </ButtonLink>
      }
    >
      <Facts
        rows={[
          [
            t('review.claims.category'),
            <strong key="" className="font-semibold">
              <Inert text={nameOf(card.suggestion.category)} />
            </strong>,
          ],
          [t('review.claims.recommendation'), <Inert key="" text={card.suggestion.recommendation} />],
          [t('tickets.result.approvedBy'), approvers.length > 0 && <Inert key="" text={format.list(approvers)} />],
        ]}
      />
    </Panel>
  );
}

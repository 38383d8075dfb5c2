import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useCategoryName } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Facts } from '@/components/ui/facts';
import { Panel } from '@/components/ui/panel';
import type { Card } from '@/lib/kernel/records';
import { INSTALL_SKILL } from '@/lib/kernel/skill';
import type { Category } from '@/lib/skills/pack';

/** What the asker says. It is dashed, so that it never looks like what the server checked. */
export function ClaimsPanel({
  request,
  categories,
}: {
  request: Pick<Card, 'suggestion' | 'suggestedBy' | 'model' | 'reason' | 'undoes' | 'tool'>;
  categories: Category[];
}): ReactNode {
  const t = useTranslations('review.claims');
  const nameOf = useCategoryName(categories);
  const { suggestion, suggestedBy, model = '', reason, undoes, tool } = request;
  return (
    <Panel
      variant="dashed"
      title={t(`by.${suggestedBy ?? (undoes || tool === INSTALL_SKILL ? 'person' : 'agent')}`, { model })}
      aside={t('notChecked')}
    >
      <Facts
        rows={
          suggestion
            ? [
                [
                  t('category'),
                  <strong key="" className="font-semibold">
                    <Inert text={nameOf(suggestion.category)} />
                  </strong>,
                ],
                [t('recommendation'), <Inert key="" text={suggestion.recommendation} />],
                [t('confidence'), <Inert key="" text={suggestion.confidenceNote} />],
              ]
            : [
                [
                  t('reason'),
                  reason ? (
                    <Inert key="" text={reason} />
                  ) : (
                    <span key="" className="text-muted">
                      {t('noReason')}
                    </span>
                  ),
                ],
              ]
        }
      />
    </Panel>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { FindingText } from '@/components/text/finding';
import { Checkbox } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Review } from '@/lib/views/review';

export const APPROVAL_FORM = 'approval';

/** Each box belongs to the approval form, and is made anew for each card, so a tick never carries over. */
export function Warnings({
  review: { action, card, categories },
  deciding,
}: {
  review: Review;
  deciding: boolean;
}): ReactNode {
  const t = useTranslations();
  if (card.warnings.length === 0) return null;
  return (
    <Notice
      key={action.fingerprint}
      tone="warning"
      title={t(deciding ? 'review.warnings.tick' : 'review.warnings.had', { count: card.warnings.length })}
    >
      {card.warnings.map(({ gate, why }) => {
        const label = (
          <>
            <span className="font-medium">{t(`words.gate.${gate}`)}</span>{' '}
            <FindingText finding={why} categories={categories} />
          </>
        );
        return deciding ? (
          <Checkbox key={gate} form={APPROVAL_FORM} name="acknowledge" value={gate} required label={label} />
        ) : (
          <p key={gate}>{label}</p>
        );
      })}
    </Notice>
  );
}

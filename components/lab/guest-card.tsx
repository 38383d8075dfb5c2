import type { ReactNode } from 'react';
import { AsGuest } from '@/components/guest';
import { Shortcuts } from '@/components/keys/shortcuts';
import { ReviewCard } from '@/components/review/review-card';
import type { FormAction } from '@/components/ui/form-state';
import type { Review } from '@/lib/views/review';

interface GuestCardProps {
  review: Review;
  decide: FormAction<unknown>;
  viewerId: string;
  back: ReactNode;
}

/** A learner's card, for their partner or their trainer, who can give a verdict and nothing more. */
export function GuestCard({ decide, ...card }: GuestCardProps): ReactNode {
  return (
    <AsGuest>
      <ReviewCard {...card} actions={{ decide }} />
      <Shortcuts />
    </AsGuest>
  );
}

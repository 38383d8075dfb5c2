import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import type { PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { SaveCaseDialog } from '@/components/evals/save-case-dialog';
import { Shortcuts } from '@/components/keys/shortcuts';
import { ReviewCard } from '@/components/review/review-card';
import { BackLink } from '@/components/ui/page';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { reviewActionsFor } from '../../actions-for';
import { saveActionAsCase } from '../../evals/actions';

export const generateMetadata = titled('actions');

export default async function ActionPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('shell.nav');
  const review = show(await bridge().verbs.getReview(context, { actionId: (await params).id }));
  return (
    <>
      <ReviewCard
        review={review}
        actions={reviewActionsFor(context)}
        viewerId={context.actor.id}
        more={
          can(context.actor, 'administer') &&
          !review.card.erased && <SaveCaseDialog actionId={review.action.id} action={saveActionAsCase} />
        }
        back={<BackLink href="/actions" label={t('actions')} />}
      />
      <Shortcuts />
    </>
  );
}

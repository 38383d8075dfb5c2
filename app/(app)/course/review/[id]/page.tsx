import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import type { PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { GuestCard } from '@/components/lab/guest-card';
import { Notice } from '@/components/ui/notice';
import { BackLink } from '@/components/ui/page';
import { bridge } from '@/lib/bridge';
import { decideGiven } from '../../actions';

export const generateMetadata = titled('inbox');

export default async function GivenReviewPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('lab.given');
  const { review, viewerId } = show(await bridge().verbs.getGivenReview(context, { actionId: (await params).id }));
  const back = (
    <>
      <BackLink href="/inbox" label={t('back')} />
      <Notice>{t('notice')}</Notice>
    </>
  );
  return <GuestCard review={review} decide={decideGiven} viewerId={viewerId} back={back} />;
}

import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titledBy } from '@/app/_server/title';
import { Comments, Criteria, OutcomeNotice } from '@/components/lab/verdict';
import { Button } from '@/components/ui/button';
import { DownloadLink } from '@/components/ui/download-link';
import { FormDialog } from '@/components/ui/form-dialog';
import { Page, PageHeader } from '@/components/ui/page';
import { bridge } from '@/lib/bridge';
import { startAgain } from '../actions';

export const generateMetadata = titledBy('lab.verdict.title');

export default async function VerdictPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('lab');
  const verdict = show(await bridge().verbs.getVerdict(context, {}));

  return (
    <Page>
      <PageHeader title={t('verdict.title')} description={t('verdict.description')} />
      <OutcomeNotice verdict={verdict} />
      <div className="space-y-2">
        <div className="flex flex-wrap gap-2">
          <DownloadLink href="/course/download" variant={verdict.outcome === 'failed' ? 'secondary' : 'primary'}>
            {t('verdict.download')}
          </DownloadLink>
          <FormDialog
            trigger={<Button variant={verdict.outcome === 'failed' ? 'primary' : 'ghost'}>{t('verdict.again')}</Button>}
            title={t('verdict.againTitle')}
            description={t('verdict.againText')}
            action={startAgain}
            submitLabel={t('verdict.again')}
          />
        </div>
        <p className="text-[13px] text-muted">{t('verdict.holds')}</p>
      </div>
      <Criteria criteria={verdict.criteria} linked />
      <Comments title={t('export.comments')} verdict={verdict} />
    </Page>
  );
}

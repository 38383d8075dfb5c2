import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { Criteria, OutcomeNotice } from '@/components/lab/verdict';
import { Inert } from '@/components/text/inert';
import { Button } from '@/components/ui/button';
import { DownloadLink } from '@/components/ui/download-link';
import { FormDialog } from '@/components/ui/form-dialog';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import { startAgain } from '../actions';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('lab.verdict'))('title') };
}

export default async function VerdictPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('lab');
  const verdict = show(await bridge().verbs.getVerdict(context, {}));
  const { comments } = verdict.progress;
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
      {comments.length > 0 && (
        <Panel title={t('export.comments')}>
          {comments.map(({ seq, by, text }) => (
            <p key={seq}>
              <Inert text={t('report.comment', { by, text })} />
            </p>
          ))}
        </Panel>
      )}
    </Page>
  );
}

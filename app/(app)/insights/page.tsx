import { cookies } from 'next/headers';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { queryChoice, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { Corrections, Stops, Verdicts } from '@/components/insights/breakdowns';
import { Headline } from '@/components/insights/headline';
import { OwnZone } from '@/components/insights/own-zone';
import { Pace } from '@/components/insights/pace';
import { Signs } from '@/components/insights/signs';
import { hrefOf } from '@/components/links';
import { RefreshEvery } from '@/components/live/refresh-every';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { Tabs } from '@/components/ui/tabs';
import { bridge } from '@/lib/bridge';
import { PERIOD_NAMES } from '@/lib/kernel/insights';
import { isTimeZone } from '@/lib/kernel/time';

const ZONE_COOKIE = 'countersign-zone';

export const generateMetadata = titled('insights');

export default async function InsightsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const { verbs } = bridge();
  const t = await getTranslations();
  const period = queryChoice(await searchParams, 'period', PERIOD_NAMES) ?? '7d';
  const told = (await cookies()).get(ZONE_COOKIE)?.value;
  const timeZone = told && isTimeZone(told) ? told : 'UTC';
  const insights = show(await verbs.getInsights(context, { period, timeZone }));
  const { categories } = show(await verbs.getSkill(context, {}));
  const { behind, by, signs } = insights;

  return (
    <Page width="wide">
      <PageHeader
        title={t('shell.nav.insights')}
        description={t('insights.lead')}
        actions={
          <Tabs
            label={t('insights.period.label')}
            tabs={PERIOD_NAMES.map((each) => ({
              href: hrefOf('/insights', { period: each }),
              label: t(`insights.period.${each}`),
              current: each === period,
            }))}
          />
        }
      />
      {behind > 0 && (
        <Notice role="status">
          {t('insights.behind', { count: behind })}
          <RefreshEvery ms={1000} />
        </Notice>
      )}
      <div className="flex flex-col gap-4">
        <Headline insights={insights} />
        <Signs signs={signs} />
        <Pace insights={insights} period={period} timeZone={timeZone} />
        <Verdicts by={by} categories={categories} />
        <div className="grid gap-4 @4xl/main:grid-cols-2">
          <Corrections by={by} categories={categories} />
          <Stops by={by} />
        </div>
      </div>
      <OwnZone cookie={ZONE_COOKIE} used={timeZone} />
    </Page>
  );
}

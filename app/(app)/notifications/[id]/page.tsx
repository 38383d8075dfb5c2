import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { viewerLocale } from '@/app/_server/locale';
import { queryChoice, queryCursor, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { hrefOf, webhookHref } from '@/components/links';
import { RefreshEvery } from '@/components/live/refresh-every';
import { DeliveryTable, RetryButton } from '@/components/notifications/delivery-table';
import { HealthBadges, HealthNotice } from '@/components/notifications/health';
import { RotateDialog } from '@/components/notifications/rotate-dialog';
import { TestForm } from '@/components/notifications/test-form';
import { WebhookFacts } from '@/components/notifications/webhook-list';
import { Inert } from '@/components/text/inert';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/form-dialog';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Panel } from '@/components/ui/panel';
import { Tabs } from '@/components/ui/tabs';
import { bridge } from '@/lib/bridge';
import { DELIVERY_STATES } from '@/lib/kernel/webhooks';
import * as actions from '../actions';

export const generateMetadata = titled('notifications');

export default async function WebhookPage({ params, searchParams }: PageProps<{ id: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('notifications');
  const [{ id }, query, locale] = await Promise.all([params, searchParams, viewerLocale()]);
  const state = queryChoice(query, 'state', DELIVERY_STATES);
  const cursor = queryCursor(query);
  const { webhook, items, nextCursor } = show(await bridge().verbs.getWebhook(context, { id, state, cursor, locale }));
  const { name, format, counts } = webhook;
  const path = webhookHref(id);

  return (
    <Page>
      <PageHeader
        back={{ href: '/notifications', label: (await getTranslations('shell.nav'))('notifications') }}
        title={<Inert text={name} />}
        badges={<HealthBadges webhook={webhook} />}
        actions={
          <>
            <RotateDialog id={id} format={format} action={actions.rotateWebhook} />
            <FormDialog
              trigger={<Button variant="danger">{t('remove.open')}</Button>}
              title={t('remove.title', { name })}
              description={t('remove.lead')}
              action={actions.removeWebhook}
              values={{ id }}
              submitLabel={t('remove.submit')}
              danger
            />
          </>
        }
      />
      <HealthNotice webhook={webhook} />
      <Panel>
        <TestForm id={id} action={actions.testWebhook}>
          <WebhookFacts webhook={webhook} />
        </TestForm>
      </Panel>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Tabs
          label={t('deliveries.title')}
          tabs={[undefined, ...DELIVERY_STATES].map((each) => ({
            href: hrefOf(path, { state: each }),
            label: t(each ? `deliveries.state.${each}` : 'deliveries.all'),
            count: (each && each !== 'delivered' && counts[each]) || undefined,
            current: each === state,
          }))}
        />
        {counts.failed + counts.pending > 0 && <RetryButton id={id} action={actions.retryDeliveries} />}
      </div>
      <Panel flush>
        <DeliveryTable id={id} deliveries={items} restsUntil={webhook.restsUntil} retry={actions.retryDeliveries} />
      </Panel>
      <Pager path={path} query={{ state }} cursor={cursor} nextCursor={nextCursor} />
      <RefreshEvery ms={3000} />
    </Page>
  );
}

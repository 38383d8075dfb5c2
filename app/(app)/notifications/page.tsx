import { forbidden } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { AddDialog } from '@/components/notifications/add-dialog';
import { BrowserPanel } from '@/components/notifications/browser-panel';
import { WebhookList } from '@/components/notifications/webhook-list';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { addWebhook } from './actions';

export const generateMetadata = titled('notifications');

export default async function NotificationsPage(): Promise<ReactNode> {
  const context = await signedIn();
  if (!can(context.actor, 'oversee')) forbidden();
  const t = await getTranslations();
  const webhooks = can(context.actor, 'administer') && show(await bridge().verbs.listWebhooks(context, {}));

  return (
    <Page>
      <PageHeader title={t('shell.nav.notifications')} description={t('notifications.lead')} />
      <BrowserPanel />
      {webhooks && (
        <Panel title={t('notifications.webhooks.title')} aside={<AddDialog action={addWebhook} />} flush>
          <WebhookList webhooks={webhooks} />
        </Panel>
      )}
    </Page>
  );
}

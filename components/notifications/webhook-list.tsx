import { Webhook } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { webhookHref } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { EmptyState } from '@/components/ui/empty-state';
import { Facts } from '@/components/ui/facts';
import { RowLink, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { WebhookView } from '@/lib/notifications/views';
import { HealthBadges } from './health';

function Topics({ webhook }: { webhook: WebhookView }): ReactNode {
  const t = useTranslations('notifications.topic');
  return useFormatter().list(
    webhook.topics.map((topic) => t(topic)),
    { style: 'narrow' },
  );
}

export function WebhookFacts({ webhook }: { webhook: WebhookView }): ReactNode {
  const t = useTranslations('notifications');
  return (
    <Facts
      rows={[
        [t('add.kind'), t(`format.${webhook.format}`)],
        [t('webhooks.goesTo'), <code key="host">{webhook.host}</code>],
        [t('webhooks.told'), <Topics key="topics" webhook={webhook} />],
        [t('webhooks.text'), t(webhook.withText ? 'webhooks.withText' : 'webhooks.withoutText')],
      ]}
    />
  );
}

export function WebhookList({ webhooks }: { webhooks: WebhookView[] }): ReactNode {
  const t = useTranslations('notifications');
  if (webhooks.length === 0)
    return (
      <EmptyState icon={<Webhook />} title={t('webhooks.emptyTitle')}>
        {t('webhooks.empty')}
      </EmptyState>
    );
  return (
    <Table
      stacks
      head={(['name', 'status', 'told', 'delivered'] as const).map((column) => (
        <Th key={column}>{t(`webhooks.${column}`)}</Th>
      ))}
    >
      {webhooks.map((webhook) => (
        <Tr key={webhook.id}>
          <Td className="py-2">
            <RowLink href={webhookHref(webhook.id)}>
              <Inert text={webhook.name} />
            </RowLink>
            <p className="text-xs wrap-anywhere text-muted">
              {t(`format.${webhook.format}`)} · {webhook.host}
            </p>
          </Td>
          <Td>
            <HealthBadges webhook={webhook} />
          </Td>
          <Td className="text-soft">
            <Topics webhook={webhook} />
          </Td>
          <Td className="whitespace-nowrap text-muted" data-label={t('webhooks.delivered')}>
            {webhook.deliveredAt ? <Time at={webhook.deliveredAt} /> : t('webhooks.never')}
          </Td>
        </Tr>
      ))}
    </Table>
  );
}

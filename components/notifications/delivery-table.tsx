import { MailOpen } from 'lucide-react';
import Link from 'next/link';
import { useNow, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { ActionButton } from '@/components/ui/action-button';
import { Badge } from '@/components/ui/badge';
import { EmptyState } from '@/components/ui/empty-state';
import type { FormAction } from '@/components/ui/form-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { DeliveryView } from '@/lib/notifications/views';
import { OutcomeText } from './outcome';

const TONES = { pending: 'neutral', delivered: 'success', failed: 'danger' } as const;

/** Without a delivery, it retries them all. */
export function RetryButton({
  action,
  ...values
}: {
  id: string;
  deliveryId?: string;
  action: FormAction<unknown>;
}): ReactNode {
  const t = useTranslations('notifications.deliveries');
  return (
    <ActionButton action={action} values={values} size="sm">
      {t(values.deliveryId ? 'retry' : 'retryAll')}
    </ActionButton>
  );
}

function NextTry({ at }: { at: number }): ReactNode {
  const t = useTranslations('notifications.deliveries');
  return at > useNow().getTime() ? t.rich('next', { time: () => <Time at={at} /> }) : t('due');
}

interface DeliveryTableProps {
  id: string;
  deliveries: DeliveryView[];
  restsUntil: number;
  retry: FormAction<unknown>;
}

export function DeliveryTable({ id, deliveries, restsUntil, retry }: DeliveryTableProps): ReactNode {
  const t = useTranslations('notifications');
  if (deliveries.length === 0)
    return (
      <EmptyState icon={<MailOpen />} title={t('deliveries.none')}>
        {t('deliveries.how')}
      </EmptyState>
    );
  return (
    <Table
      stacks
      head={
        <>
          <Th>{t('deliveries.message')}</Th>
          <Th>{t('webhooks.status')}</Th>
          <Th>{t('deliveries.attempts')}</Th>
          <Th>{t('deliveries.when')}</Th>
          <Th>
            <span className="sr-only">{t('deliveries.retry')}</span>
          </Th>
        </>
      }
    >
      {deliveries.map(({ id: deliveryId, says, path, state, attempts, outcome, dueAt }) => (
        <Tr key={deliveryId}>
          <Td>
            {path ? (
              <Link href={path} prefetch={false} title={deliveryId} className="font-medium hover:underline">
                <Inert text={says} />
              </Link>
            ) : (
              <span className="font-medium">{says}</span>
            )}
            {outcome && state !== 'delivered' && (
              <p className="text-xs text-muted">
                <OutcomeText outcome={outcome} />
              </p>
            )}
          </Td>
          <Td>
            <Badge tone={TONES[state]}>{t(`deliveries.state.${state}`)}</Badge>
          </Td>
          <Td className="text-soft tabular-nums" data-label={t('deliveries.attempts')}>
            {attempts}
          </Td>
          <Td className="whitespace-nowrap text-muted">
            {state === 'pending' ? <NextTry at={Math.max(dueAt, restsUntil)} /> : <Time at={dueAt} />}
          </Td>
          <Td className="text-right">
            {state !== 'delivered' && <RetryButton id={id} deliveryId={deliveryId} action={retry} />}
          </Td>
        </Tr>
      ))}
    </Table>
  );
}

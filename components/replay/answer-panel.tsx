import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { StateBadge, StopBadge } from '@/components/review/badges';
import { FileView } from '@/components/text/diff';
import { Badge } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { Facts } from '@/components/ui/facts';
import { Panel } from '@/components/ui/panel';
import type { Submission } from '@/lib/harness/present';

const SHORT_DIGEST_CHARS = 12;

export function RawAnswer({ value }: { value: unknown }): ReactNode {
  const t = useTranslations('replay');
  return (
    <Disclosure summary={t('raw')} className="mt-2">
      <div className="rounded-lg border bg-subtle">
        <FileView text={JSON.stringify(value, null, 2)} />
      </div>
    </Disclosure>
  );
}

export function AnswerPanel({
  title,
  status,
  submission,
}: {
  title: string;
  status: string;
  submission: Submission;
}): ReactNode {
  const t = useTranslations('replay');
  const { outcome, action, stop, sessionId } = submission;
  return (
    <Panel title={title} aside={<Badge>{status}</Badge>}>
      <Facts
        rows={[
          [t('outcome'), <code key="">{outcome}</code>],
          [
            t('state'),
            action ? <StateBadge key="" state={action.state} /> : stop && <StopBadge key="" reason={stop.reason} />,
          ],
          [t('action'), action && <code key="">{action.id}</code>],
          [t('session'), <code key="">{sessionId}</code>],
          [
            t('card'),
            action &&
              t('revision', {
                revision: action.revision,
                fingerprint: action.fingerprint.slice(0, SHORT_DIGEST_CHARS),
              }),
          ],
        ]}
      />
      <RawAnswer value={submission} />
    </Panel>
  );
}

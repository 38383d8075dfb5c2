import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { FileView } from '@/components/text/diff';
import { FindingText } from '@/components/text/finding';
import { Badge } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { ConnectorsView, ConnectorView, ToolView } from '@/lib/views/connectors';
import { TiersForm } from './tiers-form';
import { ToolRow } from './tool-row';

const TONES = { idle: 'neutral', starting: 'info', up: 'success', down: 'danger', removed: 'danger' } as const;
const CHOICES: ToolView['use'][] = ['absent', 'approval', 'read', 'read_approval'];

function Health({ connector: { status, credentials } }: { connector: ConnectorView }): ReactNode {
  const t = useTranslations('connectors');
  if (!status) return <Notice tone="danger">{t('removed')}</Notice>;
  const { why, skipped, output } = status;
  const needsRestart = ['connector.unset', 'connector.badUrl', 'connector.badHeader'].includes(why?.id ?? '');
  return (
    <>
      {why && (
        <Notice tone="danger" title={<FindingText finding={why} />}>
          {t(needsRestart ? 'restart' : 'retrying')}
        </Notice>
      )}
      {skipped.map((finding, index) => (
        <Notice key={index} tone="warning">
          <FindingText finding={finding} />
        </Notice>
      ))}
      {credentials.length > 0 && (
        <p className="text-[13px] text-muted wrap-anywhere">{t('credentials', { names: credentials.join(', ') })}</p>
      )}
      {output.length > 0 && (
        <Disclosure summary={t('output')} open={why !== undefined}>
          <div className="rounded-md border bg-subtle">
            <FileView text={output.join('\n')} />
          </div>
        </Disclosure>
      )}
    </>
  );
}

interface ConnectorPanelProps extends Pick<ConnectorsView, 'policyVersion' | 'mode'> {
  connector: ConnectorView;
  /** Left out for a viewer who may only look. */
  setTiers?: ComponentProps<typeof TiersForm>['action'];
}

export function ConnectorPanel({ connector, policyVersion, mode, setTiers }: ConnectorPanelProps): ReactNode {
  const t = useTranslations('connectors');
  const { name, kind, status, tools } = connector;
  const state = status?.state ?? 'removed';
  const choices = setTiers && (mode === 'by_tier' ? [...CHOICES, 'auto' as const] : CHOICES);
  const rows = (
    <ul className="divide-y">
      {tools.map((tool) => (
        <ToolRow key={tool.name} tool={tool} choices={choices} />
      ))}
    </ul>
  );
  // Plain endpoints are not asked anything until a tool is called, so "up" would claim too much.
  const shown = kind === 'endpoints' && state === 'up' ? 'described' : state;
  return (
    <Panel
      flush
      title={
        <>
          {name}
          {kind && <span className="ml-2 font-normal text-muted">{t(`kinds.${kind}`)}</span>}
        </>
      }
      aside={
        <>
          {status && shown !== 'described' && <Time at={status.since} />}
          <Badge tone={shown === 'described' ? 'neutral' : TONES[state]}>{t(`states.${shown}`)}</Badge>
        </>
      }
    >
      <div className="space-y-2 px-3.5 py-2.5 not-last:border-b empty:hidden">
        <Health connector={connector} />
        {tools.length === 0 && state === 'up' && <p className="text-muted">{t('noTools')}</p>}
      </div>
      {tools.length > 0 &&
        (setTiers ? (
          <TiersForm action={setTiers} policyVersion={policyVersion}>
            {rows}
          </TiersForm>
        ) : (
          rows
        ))}
    </Panel>
  );
}

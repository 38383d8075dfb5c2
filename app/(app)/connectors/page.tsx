import { Plug } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { ChangedTool } from '@/components/connectors/changed-tool';
import { ConnectorPanel } from '@/components/connectors/connector-panel';
import { FileView } from '@/components/text/diff';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { acceptTool, setTiers } from './actions';

export const generateMetadata = titled('connectors');

const EXAMPLE = `{
  "mcpServers": {
    "crm": {
      "url": "https://crm.example.com/mcp",
      "headers": { "Authorization": "Bearer \${CRM_TOKEN}" }
    }
  }
}`;

export default async function ConnectorsPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('connectors');
  const { connectors, policyVersion, mode } = show(await bridge().verbs.getConnectors(context, {}));
  const edits = can(context.actor, 'administer');
  const changed = connectors.flatMap(({ tools }) => tools.filter(({ standing }) => standing === 'changed'));

  return (
    <Page>
      <PageHeader title={t('title')} description={t('description')} />
      {changed.map((tool) => (
        <ChangedTool key={tool.name} tool={tool} accept={edits ? acceptTool : undefined} />
      ))}
      {connectors.map((connector) => (
        <ConnectorPanel
          key={connector.name}
          connector={connector}
          policyVersion={policyVersion}
          mode={mode}
          setTiers={edits ? setTiers : undefined}
        />
      ))}
      {connectors.length === 0 && (
        <Panel flush>
          <EmptyState icon={<Plug />} title={t('empty.title')}>
            <p>{t('empty.how')}</p>
            <div className="rounded-md border bg-subtle text-left text-ink">
              <FileView text={EXAMPLE} />
            </div>
          </EmptyState>
        </Panel>
      )}
    </Page>
  );
}

import Link from 'next/link';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { PolicyEditor } from '@/components/policy/policy-editor';
import { PolicyForm } from '@/components/policy/policy-form';
import { FileView } from '@/components/text/diff';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { applyPolicy, applySettings } from './actions';

export const generateMetadata = titled('policy');

export default async function PolicyPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('policy');
  const { yaml, version, authorName, createdAt, mode, tools, withheld, absent } = show(
    await bridge().verbs.getPolicy(context, {}),
  );
  const edits = can(context.actor, 'configure');
  const settings = edits ? show(await bridge().verbs.getPolicySettings(context, {})) : undefined;

  return (
    <Page>
      <PageHeader
        title={t('title')}
        badges={<Badge tone={mode === 'confirm_writes' ? 'success' : 'warning'}>{t(`modes.${mode}`)}</Badge>}
        description={t('description')}
      />
      {settings && (
        <Panel title={t('form.title')}>
          <PolicyForm settings={settings} action={applySettings} />
        </Panel>
      )}
      <Panel flush title={settings && t('inForce')}>
        <Table
          stacks
          head={(['tool', 'tier', 'terms'] as const).map((column) => (
            <Th key={column}>{t(`columns.${column}`)}</Th>
          ))}
        >
          {tools.map(({ name, tier, effect, connector, paths, approvals, timeoutMs, rules }) => (
            <Tr key={name}>
              <Td>
                <code className="font-medium">{name}</code>
              </Td>
              <Td>
                <Badge tone={tier === 'approval' ? 'info' : effect === 'write' ? 'warning' : 'success'}>
                  {t(`tiers.${tier}`)}
                </Badge>
              </Td>
              <Td className="min-w-64 text-soft">
                <Inert
                  text={t('terms', {
                    effect: connector && effect === 'write' ? 'call' : effect,
                    connector: connector ?? '',
                    paths: paths.join(', '),
                    approvals: tier === 'approval' ? approvals : 0,
                    seconds: timeoutMs / 1000,
                    rules,
                  })}
                />
              </Td>
            </Tr>
          ))}
          {withheld.map(({ name, standing }) => (
            <Tr key={name}>
              <Td>
                <code className="text-muted">{name}</code>
              </Td>
              <Td>
                <Badge tone="warning">{t('tiers.absent')}</Badge>
              </Td>
              <Td>
                <Link href="/connectors" prefetch={false} className="link">
                  {t(`withheld.${standing}`)}
                </Link>
              </Td>
            </Tr>
          ))}
          {absent.map(({ name, reason }) => (
            <Tr key={name}>
              <Td>
                <code className="text-muted">{name}</code>
              </Td>
              <Td>
                <Badge>{t('tiers.absent')}</Badge>
              </Td>
              <Td className="text-soft">{reason && <Inert text={reason} />}</Td>
            </Tr>
          ))}
        </Table>
      </Panel>
      <Panel
        flush={!edits}
        title={t('file')}
        aside={<span>{t.rich('version', { version, name: authorName, time: () => <Time at={createdAt} /> })}</span>}
      >
        {edits ? <PolicyEditor yaml={yaml} version={version} action={applyPolicy} /> : <FileView text={yaml} />}
      </Panel>
    </Page>
  );
}

import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { PolicySummary, ToolSummary } from '@/lib/policy/summary';
import { Labels, TierBadge } from './badges';

function GivenRow({ tool }: { tool: ToolSummary }): ReactNode {
  const t = useTranslations('policy');
  const { name, tier, agents, effect, connector, paths, approvals, timeoutMs, labels, rules, limits, totals } = tool;
  const terms = [
    t('terms', {
      effect: connector && effect === 'write' ? 'call' : effect,
      connector: connector ?? '',
      paths: paths.join(', '),
      approvals: [tool, ...agents].some((each) => each.tier === 'approval') ? approvals : 0,
      seconds: timeoutMs / 1000,
      rules,
    }),
    limits > 0 && t('limits', { count: limits }),
    totals.length > 0 && t('totals', { names: totals.join(', ') }),
  ];
  return (
    <Tr>
      <Td>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <code className="font-medium">{name}</code>
          <Labels labels={labels} />
        </div>
      </Td>
      <Td className="space-y-1">
        <TierBadge tier={tier} effect={effect} />
        {agents.map((agent) => (
          <p key={agent.name} className="flex items-center gap-1.5 text-[13px] text-soft">
            <TierBadge tier={agent.tier} effect={effect} /> <Inert text={agent.name} />
          </p>
        ))}
      </Td>
      <Td className="min-w-64 text-soft">
        <Inert text={terms.filter(Boolean).join(' · ')} />
      </Td>
    </Tr>
  );
}

export function TermsTable({ summary: { tools, withheld, absent } }: { summary: PolicySummary }): ReactNode {
  const t = useTranslations('policy');
  return (
    <Table
      stacks
      head={(['tool', 'tier', 'terms'] as const).map((column) => (
        <Th key={column}>{t(`columns.${column}`)}</Th>
      ))}
    >
      {tools.map((tool) => (
        <GivenRow key={tool.name} tool={tool} />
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
      {absent.map(({ name, label, reason }) => (
        <Tr key={name}>
          <Td>
            <code className="text-muted">{name}</code>
          </Td>
          <Td>
            <TierBadge tier="absent" />
          </Td>
          <Td className="text-soft">
            {(label ?? reason) && (
              <Inert text={[label && t('forbidden', { label }), reason].filter(Boolean).join(' ')} />
            )}
          </Td>
        </Tr>
      ))}
    </Table>
  );
}

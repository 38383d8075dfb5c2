import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Labels, TierBadge } from '@/components/policy/badges';
import { Inert } from '@/components/text/inert';
import { Panel } from '@/components/ui/panel';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { Capability, Manifest } from '@/lib/policy/manifest';

const BOUNDS = ['min', 'max', 'maxLength', 'oneOf', 'noneOf'] as const;

function Code({ text }: { text: string }): ReactNode {
  return (
    <code className="text-ink">
      <Inert text={text} />
    </code>
  );
}

function Scope({ capability: { scope, limits, rules, totals } }: { capability: Capability }): ReactNode {
  const t = useTranslations('manifest');
  const { paths, connector, target, suggestionsOnly } = scope;
  return (
    <ul className="space-y-0.5 text-[13px] text-soft">
      <li>
        {paths ? <Code text={paths.join(', ')} /> : connector ? t('connector', { connector }) : t('workspace')}
        {target && ` · ${t('target', { target: target.join(', ') })}`}
      </li>
      {suggestionsOnly && <li>{t('suggestionsOnly')}</li>}
      {Object.entries(limits).map(([argument, limit]) => {
        const bounds = BOUNDS.filter((key) => limit[key] !== undefined);
        return (
          <li key={argument}>
            <Code text={argument} />{' '}
            <Inert
              text={bounds.map((key) => t(`limit.${key}`, { bound: [limit[key]].flat().join(', ') })).join(' · ')}
            />
          </li>
        );
      })}
      {rules.map(({ when, then, approvals = 0 }, index) => (
        <li key={index}>
          {t('rule', { then, approvals })} <Code text={when} />
        </li>
      ))}
      {totals.map(({ sum, ...total }) => (
        <li key={total.name}>
          <Inert text={t('total', total)} /> {sum ? <Code text={sum} /> : t('calls')}
        </li>
      ))}
    </ul>
  );
}

function CapabilityRow({ capability }: { capability: Capability }): ReactNode {
  const t = useTranslations('manifest');
  const { name, effect, labels, tier, approvals, credentials } = capability;
  return (
    <Tr className="align-baseline *:h-auto! @min-[40rem]:*:py-2.5">
      <Td className="@min-[40rem]:w-1/5">
        <code className="font-medium wrap-anywhere">{name}</code>
      </Td>
      <Td className="@min-[40rem]:w-1/5">
        <div className="flex flex-wrap items-baseline gap-1.5">
          {t(`effects.${effect}`)} <Labels labels={labels} />
        </div>
      </Td>
      <Td className="@min-[40rem]:w-28">
        <TierBadge tier={tier} effect={effect} />
        {approvals > 1 && <p className="text-xs text-soft">{t('people', { count: approvals })}</p>}
      </Td>
      <Td className="@max-[40rem]:w-full">
        <Scope capability={capability} />
      </Td>
      <Td data-label={t('columns.credentials')} className="@min-[40rem]:w-40 text-[13px] text-muted">
        {credentials.length > 0 ? <Code text={credentials.join(', ')} /> : t('noCredentials')}
      </Td>
    </Tr>
  );
}

/** Agents that reach the same tools on the same terms share a panel. Those that the policy singles out come first. */
export function AgentPanels({ manifest: { agents, others } }: { manifest: Manifest }): ReactNode {
  const t = useTranslations('manifest');
  const format = useFormatter();
  const groups = new Map<string, { names: string[]; tools: Capability[] }>([
    [JSON.stringify(others), { names: [], tools: others }],
  ]);
  for (const { name, tools } of agents) {
    const group = groups.get(JSON.stringify(tools)) ?? { names: [], tools };
    group.names.push(name);
    groups.set(JSON.stringify(tools), group);
  }
  const [usual, ...singledOut] = groups.values();

  function titleOf(names: string[], isUsual: boolean): string {
    if (names.length === 0) return t(singledOut.length > 0 ? 'othersAlone' : 'everyone');
    return format.list(isUsual ? [...names, t('others')] : names);
  }

  return [...singledOut, ...(usual ? [usual] : [])].map((group, index) => (
    <Panel
      flush
      key={index}
      title={titleOf(group.names, group === usual)}
      aside={t('count', { count: group.tools.length })}
    >
      {group.tools.length === 0 ? (
        <p className="px-3.5 py-3 text-muted">{t('none')}</p>
      ) : (
        <Table
          stacks
          head={(['tool', 'effect', 'tier', 'scope', 'credentials'] as const).map((column) => (
            <Th key={column}>{t(`columns.${column}`)}</Th>
          ))}
        >
          {group.tools.map((capability) => (
            <CapabilityRow key={capability.name} capability={capability} />
          ))}
        </Table>
      )}
    </Panel>
  ));
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CopyBlock } from '@/components/ui/copy';
import { Disclosure } from '@/components/ui/disclosure';
import { Panel } from '@/components/ui/panel';

const EXAMPLES = {
  agents: `tools:
  crm__refund:
    tier: absent
    agents: { billing-bot: approval }`,
  limits: `tools:
  crm__refund:
    tier: approval
    limits:
      amount: { min: 1, max: 10000 }
      method: { oneOf: [card, voucher] }`,
  rules: `tools:
  crm__refund:
    tier: approval
    rules:
      - when: input.amount > 1000
        then: approval
        approvals: 2`,
  totals: `totals:
  refunds:
    tools: [crm__refund]
    sum: input.amount
    max: 10000
    per: 1d`,
  forbid: `labels: [deletes]
tools:
  crm__purge:
    tier: approval
    labels: [deletes]
forbid:
  - label: deletes
    reason: Nothing is deleted here.`,
  outward: `mode: by_tier
tools:
  mail__read:
    tier: auto
    effect: read
    labels: [untrusted]
  mail__send:
    tier: auto
    labels: [outward]`,
};

export function Examples(): ReactNode {
  const t = useTranslations('policy.examples');
  return (
    <Panel title={t('title')}>
      <div className="space-y-1.5">
        {(Object.keys(EXAMPLES) as (keyof typeof EXAMPLES)[]).map((name) => (
          <Disclosure key={name} name="example" summary={t(name)}>
            <CopyBlock text={EXAMPLES[name]} what={t(name)} scrolls />
          </Disclosure>
        ))}
      </div>
    </Panel>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { RiskBadge } from '@/components/review/badges';
import { FileView } from '@/components/text/diff';
import { Inert } from '@/components/text/inert';
import { Facts } from '@/components/ui/facts';
import { Panel } from '@/components/ui/panel';
import type { Evidence } from '@/lib/lab/evidence';
import { CONTRACT_PARTS } from '@/lib/skills/contract';
import { inLanguage } from '@/lib/skills/language';
import { ProbeList } from '../probe-list';

/** What a learner has written. No check grades their words, so this is where a trainer reads them. */
export function SeatWork({
  evidence: { tickets, contract, rules, policy, notes, learner },
}: {
  evidence: Evidence;
}): ReactNode {
  const t = useTranslations();
  const probes = notes.findLast((note) => note.what === 'probes');
  const entry = notes.findLast((note) => note.what === 'entry');
  const words = (text: string): ReactNode =>
    text ? <Inert text={text} /> : <span className="text-muted">{t('rules.contract.blank')}</span>;
  return (
    <div className="grid items-start gap-3.5 lg:grid-cols-2">
      <div className="min-w-0 space-y-3.5">
        <Panel title={t('teach.seat.tickets')}>
          <div className="space-y-3">
            {tickets.length === 0 && words('')}
            {tickets.map(({ key, risk, description }) => (
              <div key={key}>
                <p className="flex items-center gap-2 font-medium">
                  <Inert text={key} />
                  <RiskBadge risk={risk} />
                </p>
                <p className="whitespace-pre-wrap">{words(description)}</p>
              </div>
            ))}
          </div>
        </Panel>
        <Panel title={t('rules.contract.title')}>
          <Facts
            rows={CONTRACT_PARTS.map((part) => [
              t(`rules.contract.${part}`),
              words(inLanguage(contract[part], learner.seat.language)),
            ])}
          />
        </Panel>
        <Panel title={t('lab.report.rules')}>
          <Facts
            rows={rules.pack.rules.map(({ id, category, any }) => [
              id,
              words(`${any.join(', ')} → ${category ?? t('words.risk.high')}`),
            ])}
          />
        </Panel>
        {entry?.what === 'entry' && <Panel title={t('lab.entry.title')}>{words(entry.entry.output)}</Panel>}
      </div>
      <div className="min-w-0 space-y-3.5">
        <Panel flush title={t('policy.title')}>
          <FileView text={policy.body} />
        </Panel>
        {probes?.what === 'probes' && (
          <Panel flush title={t('lab.probes.title')}>
            <ProbeList results={probes.results} />
          </Panel>
        )}
      </div>
    </div>
  );
}

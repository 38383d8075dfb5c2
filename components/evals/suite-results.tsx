import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Panel } from '@/components/ui/panel';
import { Tiles } from '@/components/ui/tiles';
import type { SetUpLabel, SuiteReport } from '@/lib/kernel/eval';
import { CaseTable, ChangeTable } from './case-results';

export function SetUpText({ label: { agent, model, policy } }: { label: SetUpLabel }): ReactNode {
  const t = useTranslations('evals.setUp');
  const under = typeof policy === 'number' ? t('version', { version: policy }) : (policy ?? t('draft'));
  return <Inert text={t('sentence', { agent, model: model ?? 'none', policy: under })} />;
}

/** What changed comes first, then what failed, then the rest by file. */
export function SuiteResults({ report }: { report: SuiteReport }): ReactNode {
  const t = useTranslations('evals');
  const { passed, failed, unapprovedEffects, cases, against, changes } = report;
  const passing = cases.filter((result) => result.passed);
  return (
    <>
      <Tiles
        tiles={[
          { label: t('tiles.passed'), value: passed },
          { label: t('tiles.failed'), value: failed, urgent: failed > 0 },
          { label: t('tiles.unapproved'), value: unapprovedEffects, urgent: unapprovedEffects > 0 },
        ]}
      />
      {against && changes && (
        <Panel
          flush
          title={t('changes.title', { count: changes.length })}
          aside={<span>{t.rich('changes.against', { setUp: () => <SetUpText label={against} /> })}</span>}
        >
          <ChangeTable changes={changes} />
        </Panel>
      )}
      {failed > 0 && (
        <Panel flush title={t('failing', { count: failed })}>
          <CaseTable cases={cases.filter((result) => !result.passed)} />
        </Panel>
      )}
      {[...new Set(passing.map(({ file }) => file))].map((file) => (
        <Panel key={file ?? ''} flush title={<Inert text={file ?? t('cases.title')} />}>
          <CaseTable cases={passing.filter((result) => result.file === file)} />
        </Panel>
      ))}
    </>
  );
}

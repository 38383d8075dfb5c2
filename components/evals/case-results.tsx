import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { caseHref } from '@/components/links';
import { FindingText } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { holdsBack, type CaseChange, type CaseResult } from '@/lib/kernel/eval';
import { Outcome, Verdict } from './outcome-badge';

function CaseName({ name, file }: Pick<CaseResult, 'name' | 'file'>): ReactNode {
  return file === undefined ? (
    <Link href={caseHref(name)} prefetch={false} className="link inline-block min-h-6 font-medium">
      <Inert text={name} />
    </Link>
  ) : (
    <span className="font-medium">
      <Inert text={name} />
    </span>
  );
}

/** Why a case failed, and the requests that it was judged by. */
export function CaseDetail({ result: { faults, trail } }: { result: CaseResult }): ReactNode {
  const t = useTranslations('evals');
  return (
    <>
      {faults.map((fault, index) => (
        <p key={index} className="text-[13px] text-danger">
          <FindingText finding={fault} />
        </p>
      ))}
      {trail.length > 0 && (
        <Disclosure summary={t('trail.title', { count: trail.length })}>
          <ol className="list-decimal space-y-0.5 pb-1 pl-9 text-[13px] text-soft">
            {trail.map(({ by, tool, outcome }, index) => (
              <li key={index}>
                <Inert text={t(`trail.${by}`, { tool, outcome: t(`outcomes.${outcome}`) })} />
              </li>
            ))}
          </ol>
        </Disclosure>
      )}
    </>
  );
}

export function CaseTable({ cases }: { cases: CaseResult[] }): ReactNode {
  const t = useTranslations('evals');
  const widths = { verdict: 'w-24', case: '', expected: 'w-40', outcome: 'w-48' };
  return (
    <Table
      stacks
      head={(['verdict', 'case', 'expected', 'outcome'] as const).map((column) => (
        <Th key={column} className={widths[column]}>
          {t(`columns.${column}`)}
        </Th>
      ))}
    >
      {cases.map((result) => (
        <Tr key={`${result.file} ${result.name}`}>
          <Td>
            <Verdict passed={result.passed} />
          </Td>
          <Td className="@max-[40rem]:w-full">
            <CaseName {...result} />
            <CaseDetail result={result} />
          </Td>
          <Td data-label={t('columns.expected')} className="text-soft">
            {t(`outcomes.${result.expected}`)}
          </Td>
          <Td data-label={t('columns.outcome')}>
            <Outcome standing={result} />
          </Td>
        </Tr>
      ))}
    </Table>
  );
}

/** Each case that differs between two runs. */
export function ChangeTable({ changes }: { changes: CaseChange[] }): ReactNode {
  const t = useTranslations('evals');
  if (changes.length === 0) return <p className="px-3.5 py-2.5 text-muted">{t('changes.none')}</p>;
  return (
    <Table
      stacks
      head={(['case', 'before', 'after'] as const).map((column) => (
        <Th key={column}>{t(`columns.${column}`)}</Th>
      ))}
    >
      {changes.map((change) => (
        <Tr key={`${change.file} ${change.name}`}>
          <Td>
            <CaseName {...change} /> {holdsBack(change) && <Badge tone="info">{t('saved')}</Badge>}
          </Td>
          {(['before', 'after'] as const).map((side) => (
            <Td key={side} data-label={t(`columns.${side}`)}>
              <span className="inline-flex items-baseline gap-2">
                <Verdict passed={change[side].passed} />
                <Outcome standing={change[side]} />
              </span>
            </Td>
          ))}
        </Tr>
      ))}
    </Table>
  );
}

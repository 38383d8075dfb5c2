import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { FindingText, useCategoryName } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import type { FindingId } from '@/lib/kernel/phrase';
import type { Classification } from '@/lib/skills/classify';
import { MatchList } from './match-list';
import type { Question } from './use-trial';

const CONFIDENCE_TONES = { high: 'success', medium: 'info', low: 'warning' } as const;
const ADVICE: Partial<Record<FindingId, 'tooShort' | 'unmatched' | 'conflict'>> = {
  'skill.tooShort': 'tooShort',
  'skill.unmatched': 'unmatched',
  'skill.conflict': 'conflict',
};

interface OutcomeProps<Result> {
  question: Question;
  result: Result;
}

function OutputFields({ question, result }: OutcomeProps<Classification & { ok: true }>): ReactNode {
  const t = useTranslations('rules.bench');
  const nameOf = useCategoryName(question.pack.categories);
  const { category, recommendation, evidence, confidenceNote } = result.suggestion;
  const pieces = evidence.flatMap((piece) => {
    if (piece.kind === 'none') return [];
    return piece.kind === 'rule' ? piece.ruleId : `“${piece.text}”`;
  });
  const fields = [
    ['recommendation', recommendation],
    ['evidence', pieces.join(', ')],
    ['confidenceNote', confidenceNote],
  ] as const;
  return (
    <dl className="space-y-2.5">
      <div>
        <dt className="text-xs text-muted">{t('category')}</dt>
        <dd aria-live="polite" className="flex flex-wrap items-center gap-x-2">
          <strong className="text-base font-semibold">
            <Inert text={nameOf(category)} />
          </strong>
          <Badge tone={CONFIDENCE_TONES[result.confidence]}>{t(`confidence.${result.confidence}`)}</Badge>
        </dd>
      </div>
      {fields.map(([name, text]) => (
        <div key={name}>
          <dt className="text-xs text-muted">{t(name)}</dt>
          <dd className="text-[13px] whitespace-pre-wrap">
            <Inert text={text} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** What the skill answers to one description. */
export function Outcome({ question, result }: OutcomeProps<Classification>): ReactNode {
  const t = useTranslations('rules.bench');
  const { matches } = result;
  const dangers = matches.filter(({ highRisk }) => highRisk).map(({ ruleId }) => ruleId);
  const advice = result.ok ? undefined : ADVICE[result.why.id];
  return (
    <>
      {matches.length > 0 && (
        <p
          tabIndex={0}
          className="max-h-44 overflow-y-auto rounded-md bg-subtle px-2.5 py-1.5 text-sm/6 whitespace-pre-wrap"
        >
          <Inert text={question.description} spans={matches.flatMap(({ spans }) => spans)} />
        </p>
      )}
      {dangers.length > 0 && (
        <Notice role="status" tone="danger" title={t('highRisk', { rules: dangers.join(', ') })}>
          {t('highRiskEffect')}
        </Notice>
      )}
      {result.ok ? (
        <OutputFields question={question} result={result} />
      ) : (
        <Notice role="status" tone="warning" title={t('failed')}>
          <p>
            <FindingText finding={result.why} categories={question.pack.categories} />
          </p>
          {advice && <p className="text-[13px] text-soft">{t(`advice.${advice}`)}</p>}
        </Notice>
      )}
      {matches.length > 0 && (
        <div className="border-t pt-2.5">
          <h3 className="text-xs text-muted">{t('matches', { count: matches.length })}</h3>
          <MatchList question={question} matches={matches} />
        </div>
      )}
    </>
  );
}

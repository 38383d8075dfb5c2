import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useCategoryName } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Panel } from '@/components/ui/panel';
import type { Receipt } from '@/lib/kernel/gates';
import type { CheckedEvidence, CheckedSuggestion, Span } from '@/lib/kernel/suggestion';
import type { Category } from '@/lib/skills/pack';
import { CheckLine, ReceiptList } from './check-line';
import { LazyDisclosure } from './lazy-disclosure';

const VERDICT_OF = { verified: 'pass', not_found: 'fail', none: 'none' } as const;

export function spansOf(suggestion: CheckedSuggestion | undefined): Span[] {
  return suggestion?.evidence.flatMap(({ spans }) => spans ?? []) ?? [];
}

function EvidenceLine({ piece, categories }: { piece: CheckedEvidence; categories: Category[] }): ReactNode {
  const t = useTranslations('review.evidence');
  const nameOf = useCategoryName(categories);
  const found = piece.status === 'verified';

  function words(): string {
    if (piece.kind === 'none') return t('none');
    if (piece.kind === 'quote') return t(found ? 'quoteFound' : 'quoteNotFound', { quote: piece.text });
    if (!found) return t('ruleNotFound', { rule: piece.ruleId });
    return piece.gives
      ? t('ruleGives', { rule: piece.ruleId, category: nameOf(piece.gives) })
      : t('ruleMatches', { rule: piece.ruleId });
  }

  return (
    <CheckLine verdict={VERDICT_OF[piece.status]}>
      <Inert text={words()} />
    </CheckLine>
  );
}

interface ChecksPanelProps {
  suggestion?: CheckedSuggestion;
  receipts: Receipt[];
  categories: Category[];
  /** More lines, after the evidence. */
  children?: ReactNode;
}

export function ChecksPanel({ suggestion, receipts, categories, children }: ChecksPanelProps): ReactNode {
  const t = useTranslations('review.checks');
  return (
    <Panel title={t('title')} aside={suggestion && t('limit')}>
      <ul className="mb-1.5 grid gap-x-6 gap-y-1.5 empty:hidden @2xl:grid-cols-2">
        {suggestion?.evidence.map((piece, index) => (
          <EvidenceLine key={index} piece={piece} categories={categories} />
        ))}
        {children}
      </ul>
      <LazyDisclosure
        summary={t('gates', {
          passed: receipts.filter(({ verdict }) => verdict === 'pass').length,
          total: receipts.length,
        })}
      >
        <ReceiptList receipts={receipts} categories={categories} />
      </LazyDisclosure>
    </Panel>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useCategoryName } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { shorten } from '@/lib/kernel/text';
import type { RuleMatch } from '@/lib/skills/rules';
import { useEditor } from '../use-editor';
import type { Question } from './use-trial';

const WORDS_CHARS = 60;

/** Each rule that matched, with the words that it found and a way to reach it. */
export function MatchList({ question, matches }: { question: Question; matches: RuleMatch[] }): ReactNode {
  const t = useTranslations();
  const { draft, reveal } = useEditor();
  const nameOf = useCategoryName(question.pack.categories);
  return (
    <ul className="-mx-1.5">
      {matches.map(({ ruleId, category, strength, highRisk, spans }) => {
        const rule = draft.rules.find(({ id }) => id === ruleId);
        const words = new Set(spans.map((span) => shorten(question.description.slice(...span), WORDS_CHARS)));
        return (
          <li key={ruleId}>
            <button
              type="button"
              disabled={!rule}
              className="flex w-full flex-wrap items-center gap-x-2 rounded-md px-1.5 py-1 text-left text-[13px] enabled:hover:bg-hover"
              onClick={() => rule && reveal(rule.key)}
            >
              <span className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
                <span className="link font-mono font-semibold">{ruleId}</span>
                {category && (
                  <>
                    <Inert text={nameOf(category)} />
                    <Badge tone={strength === 'strong' ? 'info' : 'neutral'}>{t(`rules.strength.${strength}`)}</Badge>
                  </>
                )}
                {highRisk && <Badge tone="danger">{t('words.risk.high')}</Badge>}
              </span>
              <span className="text-muted">
                <Inert text={[...words].join(' · ')} />
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

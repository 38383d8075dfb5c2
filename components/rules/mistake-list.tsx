import { CircleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import type { Mistake } from './draft/mistakes';

/** A pasted list can hold hundreds of mistakes of one kind. */
const SHOWN = 4;

/** Phrasing content only, so that it can stand in a field's hint and be read out with the field. */
export function MistakeList({ mistakes }: { mistakes: Mistake[] }): ReactNode {
  const t = useTranslations('rules.mistakes');
  return mistakes.slice(0, SHOWN).map(({ id, values, field = '' }, index) => (
    <span key={index} className="flex items-start gap-1.5 text-[13px]/5 font-medium text-danger">
      <CircleAlert aria-hidden className="mt-0.75 size-3.5 shrink-0" />
      <Inert text={t(id, { field, ...values })} />
    </span>
  ));
}

interface Verdict {
  hint: ReactNode;
  invalid?: true;
}

/** What a field says below itself: its mistakes, or else its hint. */
export function verdictOn(field: string | undefined, mistakes: Mistake[], hint?: ReactNode): Verdict {
  const own = mistakes.filter((mistake) => mistake.field === field);
  return own.length > 0 ? { hint: <MistakeList mistakes={own} />, invalid: true } : { hint };
}

import { Check, Minus, TriangleAlert, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { FindingText } from '@/components/text/finding';
import type { Receipt } from '@/lib/kernel/gates';
import type { Category } from '@/lib/skills/pack';

const MARKS = {
  pass: { Icon: Check, colour: 'text-success' },
  warn: { Icon: TriangleAlert, colour: 'text-warning' },
  fail: { Icon: X, colour: 'text-danger' },
  none: { Icon: Minus, colour: 'text-muted' },
};

export function CheckLine({ verdict, children }: { verdict: keyof typeof MARKS; children: ReactNode }): ReactNode {
  const t = useTranslations('words.check');
  const { Icon, colour } = MARKS[verdict];
  return (
    <li className="flex items-start gap-2">
      <Icon role="img" aria-label={t(verdict)} className={`mt-[3px] size-3.5 shrink-0 stroke-[2.5] ${colour}`} />
      <span className="min-w-0">{children}</span>
    </li>
  );
}

export function ReceiptList({ receipts, categories }: { receipts: Receipt[]; categories?: Category[] }): ReactNode {
  const t = useTranslations('words');
  return (
    <ul className="space-y-1 text-[13px]">
      {receipts.map(({ gate, verdict, why, confidence }, index) => (
        <CheckLine key={index} verdict={verdict}>
          <span className="font-medium">{t(`gate.${gate}`)}</span>{' '}
          <span className="text-soft">
            <FindingText finding={why} categories={categories} /> {confidence && t(`confidence.${confidence}`)}
          </span>
        </CheckLine>
      ))}
    </ul>
  );
}

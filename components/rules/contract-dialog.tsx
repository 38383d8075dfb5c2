import { ScrollText } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useLanguage } from '@/components/text/finding';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { inLanguage, type Bilingual } from '@/lib/skills/language';

const PARTS = ['input', 'output', 'successCondition', 'failureResult', 'forbiddenActions'] as const;

type Contract = { name: string; version: string } & Record<(typeof PARTS)[number], Bilingual>;

export function ContractDialog({ contract }: { contract: Contract }): ReactNode {
  const t = useTranslations('rules.contract');
  const language = useLanguage();
  return (
    <Dialog
      wide
      trigger={
        <Button>
          <ScrollText aria-hidden />
          {t('title')}
        </Button>
      }
      title={t('title')}
      description={t('description', { name: contract.name, version: contract.version })}
    >
      <dl className="divide-y border-t">
        {PARTS.map((part) => (
          <div key={part} className="grid gap-x-4 gap-y-1 py-3 last:pb-0 sm:grid-cols-[9rem_1fr]">
            <dt className="font-semibold">{t(part)}</dt>
            <dd className="text-soft">{inLanguage(contract[part], language)}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

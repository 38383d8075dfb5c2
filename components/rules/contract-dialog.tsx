import { ScrollText } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useLanguage } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field, Textarea } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { CONTRACT_PART_CHARS, CONTRACT_PARTS, type Contract } from '@/lib/skills/contract';
import { inLanguage } from '@/lib/skills/language';

/** With `save`, the viewer can reword it. */
export function ContractDialog({ contract, save }: { contract: Contract; save?: FormAction<unknown> }): ReactNode {
  const t = useTranslations('rules.contract');
  const language = useLanguage();
  const { name, version } = contract;
  const trigger = (
    <Button>
      <ScrollText aria-hidden />
      {t('title')}
    </Button>
  );
  if (save) {
    return (
      <FormDialog
        wide
        trigger={trigger}
        title={t('title')}
        description={t('editing', { name })}
        action={save}
        values={{ language }}
        submitLabel={t('save')}
      >
        {CONTRACT_PARTS.map((part) => (
          <Field key={part} label={t(part)}>
            <Textarea
              name={part}
              rows={2}
              maxLength={CONTRACT_PART_CHARS}
              placeholder={t(`asks.${part}`)}
              defaultValue={inLanguage(contract[part], language)}
              className="field-sizing-content min-h-13"
            />
          </Field>
        ))}
      </FormDialog>
    );
  }
  return (
    <Dialog wide trigger={trigger} title={t('title')} description={t('description', { name, version })}>
      <dl className="divide-y border-t">
        {CONTRACT_PARTS.map((part) => (
          <div key={part} className="grid gap-x-4 gap-y-1 py-3 last:pb-0 sm:grid-cols-[9rem_1fr]">
            <dt className="font-semibold">{t(part)}</dt>
            <dd className="text-soft">
              <Inert text={inLanguage(contract[part], language) || t('blank')} />
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

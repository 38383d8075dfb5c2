import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Field, Select } from '@/components/ui/field';
import { RISKS, SOURCES, type Risk, type Source } from '@/lib/kernel/ticket';

interface MarkerFieldsProps {
  risk?: Risk | null;
  source?: Source | null;
}

/** The risk level and the source marker. Neither starts with a value, because each is a person's statement. */
export function MarkerFields({ risk, source }: MarkerFieldsProps): ReactNode {
  const t = useTranslations();
  const blank = <option value="">{t('tickets.fields.choose')}</option>;
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Field label={t('tickets.fields.risk')} hint={t('tickets.fields.riskHint')}>
        <Select name="risk" required defaultValue={risk ?? ''}>
          {blank}
          {RISKS.map((each) => (
            <option key={each} value={each}>
              {t(`words.risk.${each}`)}
            </option>
          ))}
        </Select>
      </Field>
      <Field label={t('tickets.fields.source')} hint={t('tickets.fields.sourceHint')}>
        <Select name="source" required defaultValue={source ?? ''}>
          {blank}
          {SOURCES.map((each) => (
            <option key={each} value={each}>
              {t(`tickets.fields.sources.${each}`)}
            </option>
          ))}
        </Select>
      </Field>
    </div>
  );
}

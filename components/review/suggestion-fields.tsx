'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Field, Select, Textarea } from '@/components/ui/field';

export interface CategoryChoice {
  id: string;
  label: string;
  recommendation: string;
}

interface SuggestionFieldsProps {
  choices: CategoryChoice[];
  start?: { category: string; recommendation: string };
}

/** Choosing a category brings its usual recommendation, unless the person has written their own. */
export function SuggestionFields({ choices, start }: SuggestionFieldsProps): ReactNode {
  const t = useTranslations('review.claims');
  const [category, setCategory] = useState(choices.some(({ id }) => id === start?.category) ? start?.category : '');
  const [own, setOwn] = useState<string>();
  const usual =
    category === start?.category ? start?.recommendation : choices.find(({ id }) => id === category)?.recommendation;
  return (
    <>
      <Field label={t('category')}>
        <Select name="category" required value={category} onChange={({ target }) => setCategory(target.value)}>
          <option value="" disabled>
            {t('choose')}
          </option>
          {choices.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </Select>
      </Field>
      <Field label={t('recommendation')}>
        <Textarea
          name="recommendation"
          required
          value={own ?? usual ?? ''}
          onChange={({ target }) => setOwn(target.value)}
        />
      </Field>
    </>
  );
}

import Form from 'next/form';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import { Field, Input, Select } from '@/components/ui/field';
import { SESSION_OUTCOMES } from '@/lib/views/filters';
import { MomentInput } from './moment-input';

export type SessionFilter = Partial<
  Record<'ticket' | 'agent' | 'reviewer' | 'tool' | 'outcome' | 'from' | 'until', string>
>;

export function SessionFilters({ filter, tools }: { filter: SessionFilter; tools: string[] }): ReactNode {
  const t = useTranslations('sessions.filters');
  const words = useTranslations('words');
  const filtered = Object.values(filter).some(Boolean);
  return (
    <Disclosure summary={t('label')} open={filtered} className="md:unfolded">
      <Form
        key={JSON.stringify(filter)}
        action="/sessions"
        prefetch={false}
        aria-label={t('label')}
        className="grid grid-cols-2 items-end gap-3 md:grid-cols-4"
      >
        {(['ticket', 'agent', 'reviewer'] as const).map((name) => (
          <Field key={name} label={t(name)}>
            <Input name={name} defaultValue={filter[name]} placeholder={t('any')} />
          </Field>
        ))}
        <Field label={t('tool')}>
          <Select name="tool" defaultValue={filter.tool}>
            <option value="">{t('any')}</option>
            {tools.map((tool) => (
              <option key={tool}>{tool}</option>
            ))}
          </Select>
        </Field>
        <Field label={t('outcome')} className="max-md:col-span-2">
          <Select name="outcome" defaultValue={filter.outcome}>
            <option value="">{t('any')}</option>
            {SESSION_OUTCOMES.map((outcome) => (
              <option key={outcome} value={outcome}>
                {outcome === 'stopped' ? t('stopped') : words(`state.${outcome}`)}
              </option>
            ))}
          </Select>
        </Field>
        {(['from', 'until'] as const).map((name) => (
          <Field key={name} label={t(name)} className="max-sm:col-span-2">
            <MomentInput name={name} at={filter[name]} />
          </Field>
        ))}
        <div className="flex gap-2">
          <Button type="submit">{t('apply')}</Button>
          {filtered && (
            <ButtonLink href="/sessions" variant="ghost">
              {t('clear')}
            </ButtonLink>
          )}
        </div>
      </Form>
    </Disclosure>
  );
}

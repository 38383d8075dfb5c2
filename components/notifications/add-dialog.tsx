'use client';

import { Plus } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { webhookHref } from '@/components/links';
import { Button, ButtonLink } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Checkbox, Field, Input, RadioCards, Select } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { LIMITS } from '@/lib/kernel/limits';
import { TOPICS, USUAL_TOPICS, WEBHOOK_FORMATS, type WebhookFormat } from '@/lib/kernel/webhooks';
import { LOCALE_NAMES, LOCALES } from '@/messages/locales';
import { AddressInput, SavedWithSecret } from './secret';

const EXAMPLES = { slack: 'https://hooks.slack.com/services/…', standard: 'https://example.com/hooks/countersign' };

function Fields(): ReactNode {
  const t = useTranslations('notifications');
  const locale = useLocale();
  const [format, setFormat] = useState<WebhookFormat>('slack');
  return (
    <>
      <RadioCards<WebhookFormat>
        legend={t('add.kind')}
        name="format"
        initial={format}
        onChoose={setFormat}
        choices={WEBHOOK_FORMATS.map((value) => ({
          value,
          label: t(`format.${value}`),
          hint: t(`formatHint.${value}`),
        }))}
      />
      <div className="flex gap-3 max-sm:flex-col">
        <Field label={t('webhooks.name')} className="flex-1">
          <Input
            name="name"
            required
            maxLength={LIMITS.nameChars}
            autoComplete="off"
            placeholder={t('add.namePlaceholder')}
          />
        </Field>
        {format === 'slack' && (
          <Field label={t('add.language')}>
            <Select name="locale" defaultValue={locale}>
              {LOCALES.map((each) => (
                <option key={each} value={each} lang={each}>
                  {LOCALE_NAMES[each]}
                </option>
              ))}
            </Select>
          </Field>
        )}
      </div>
      <Field label={t('add.url')} hint={t(`add.urlHint.${format}`)}>
        <AddressInput required placeholder={EXAMPLES[format]} />
      </Field>
      <fieldset>
        <legend className="mb-1.5 text-[13px] font-medium">{t('add.topics')}</legend>
        <div className="flex flex-wrap gap-x-4 gap-y-2">
          {TOPICS.map((topic) => (
            <Checkbox
              key={topic}
              name="topics"
              value={topic}
              defaultChecked={USUAL_TOPICS.some((usual) => usual === topic)}
              label={t(`topic.${topic}`)}
            />
          ))}
        </div>
      </fieldset>
      <Checkbox name="withText" label={t('add.withText')} hint={t('add.withTextHint')} />
      <DialogActions>
        <SubmitButton>{t('add.submit')}</SubmitButton>
      </DialogActions>
    </>
  );
}

export function AddDialog({ action }: { action: FormAction<{ id: string; secret?: string }> }): ReactNode {
  const t = useTranslations('notifications');
  return (
    <Dialog
      wide
      title={t('add.open')}
      description={t('add.lead')}
      trigger={
        <Button size="sm">
          <Plus aria-hidden />
          {t('add.open')}
        </Button>
      }
    >
      <Form action={action}>
        {({ value }) =>
          value ? (
            <>
              <SavedWithSecret title={t('add.added')} secret={value.secret} />
              <DialogActions closeLabel={t('secret.done')}>
                <ButtonLink href={webhookHref(value.id)} variant="primary" autoFocus={!value.secret}>
                  {t('add.next')}
                </ButtonLink>
              </DialogActions>
            </>
          ) : (
            <Fields />
          )
        }
      </Form>
    </Dialog>
  );
}

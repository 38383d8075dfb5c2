'use client';

import { useTranslations } from 'next-intl';
import { useActionState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Input, Textarea } from '@/components/ui/field';
import { Panel } from '@/components/ui/panel';

export interface AgentAnswer {
  /** The Submission or the problem. */
  json?: string;
  /** What was sent, less the token, so that a person can correct it. */
  sent?: Record<string, string>;
}

/**
 * The contract fixes this form's id and fields. It is a plain form: a script copies its hidden inputs and posts them
 * with the fields, and needs no JavaScript from the page.
 */
export function SuggestionForm({
  action,
}: {
  action(previous: AgentAnswer, data: FormData): Promise<AgentAnswer>;
}): ReactNode {
  const t = useTranslations('agent');
  const [{ json, sent = {} }, post, pending] = useActionState(action, {});
  const field = (name: string): { name: string; defaultValue?: string } => ({ name, defaultValue: sent[name] });

  return (
    <>
      <Panel flush title={t('answer')} hidden={!json}>
        <div className="px-3.5 py-2.5 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere">
          <output id="answer">{json}</output>
        </div>
      </Panel>
      <form id="post-suggestion" action={post} className="grid gap-4 sm:grid-cols-2">
        <Field label={t('fields.token')}>
          <Input name="token" type="password" autoComplete="off" />
        </Field>
        <Field label={t('fields.idempotencyKey')}>
          <Input {...field('idempotencyKey')} autoComplete="off" />
        </Field>
        <div className="grid gap-4 sm:col-span-2 sm:grid-cols-3">
          <Field label={t('fields.ticketKey')}>
            <Input {...field('ticketKey')} placeholder="SYN-001" />
          </Field>
          <Field label={t('fields.ticketVersion')}>
            <Input {...field('ticketVersion')} inputMode="numeric" placeholder="1" />
          </Field>
          <Field label={t('fields.category')}>
            <Input {...field('category')} placeholder="documentation" />
          </Field>
        </div>
        <Field label={t('fields.recommendation')}>
          <Textarea {...field('recommendation')} />
        </Field>
        <Field label={t('fields.confidenceNote')}>
          <Textarea {...field('confidenceNote')} />
        </Field>
        <Field label={t('fields.evidence')} hint={t('evidenceHint')} className="sm:col-span-2">
          <Textarea
            {...field('evidence')}
            spellCheck={false}
            className="font-mono"
            placeholder='[{"kind": "quote", "text": "说明书"}]'
          />
        </Field>
        <Button type="submit" variant="primary" disabled={pending} className="w-fit">
          {t('submit')}
        </Button>
      </form>
    </>
  );
}

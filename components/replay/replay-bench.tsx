'use client';

import { Repeat2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { Field, Textarea } from '@/components/ui/field';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import type { FormAction, ShownProblem } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { Submission } from '@/lib/harness/present';
import type { ProblemDocument } from '@/lib/kernel/problem';
import type { Effects } from '@/lib/workflow/replay';
import { AnswerPanel, RawAnswer } from './answer-panel';

export interface ShownReplay {
  before: Effects;
  after: Effects;
  submission?: Submission;
  refusal?: { shown: ShownProblem; document: ProblemDocument };
}

function EffectsPanel({ before, after }: { before: Effects; after?: Effects }): ReactNode {
  const t = useTranslations('replay.effects');
  const digest = (effects?: Effects): ReactNode =>
    effects && (
      <code className="text-xs wrap-anywhere">
        {effects.digest ?? t(effects.digest === null ? 'noFile' : 'unread')}
      </code>
    );
  return (
    <Panel flush title={t('title')}>
      <Table
        className="table-fixed"
        head={[
          <Td key="" className="h-8 w-1/3 sm:w-1/5" />,
          <Th key="before">{t('before')}</Th>,
          <Th key="after">{t('after')}</Th>,
        ]}
      >
        <Tr>
          <Th scope="row" className="whitespace-normal!">
            {t('count')}
          </Th>
          <Td className="text-base font-semibold">{before.count}</Td>
          <Td className="text-base font-semibold">{after?.count}</Td>
        </Tr>
        {before.target !== undefined && (
          <Tr>
            <Th scope="row" className="whitespace-normal!">
              <Inert text={t('digest', { target: before.target })} />
            </Th>
            <Td>{digest(before)}</Td>
            <Td>{digest(after)}</Td>
          </Tr>
        )}
      </Table>
    </Panel>
  );
}

function NewAnswer({ replayed }: { replayed?: ShownReplay }): ReactNode {
  const t = useTranslations('replay');
  if (replayed?.submission)
    return <AnswerPanel title={t('again')} status="200 · Idempotent-Replayed" submission={replayed.submission} />;
  const refusal = replayed?.refusal;
  return (
    <Panel
      variant={refusal ? 'solid' : 'dashed'}
      title={t('again')}
      aside={refusal && <Badge tone="danger">{`${refusal.document.status} · ${refusal.document.code}`}</Badge>}
    >
      <p className={refusal ? undefined : 'text-muted'}>
        {refusal ? <Inert text={`${refusal.shown.detail} ${refusal.shown.next}`} /> : t('notYet')}
      </p>
      {refusal && <RawAnswer value={refusal.document} />}
    </Panel>
  );
}

function Conclusion({ replayed: { before, after, refusal } }: { replayed: ShownReplay }): ReactNode {
  const t = useTranslations('replay.conclusion');
  const same = before.count === after.count && before.digest === after.digest;
  const kind = !same ? 'moved' : refusal ? 'refused' : 'same';
  return (
    <Notice role="status" tone={same ? 'success' : 'warning'} title={t(`${kind}.title`)}>
      {t(`${kind}.what`)}
    </Notice>
  );
}

interface ReplayBenchProps {
  values: { key: string; actorId: string };
  first: Submission;
  effects: Effects;
  /** The first request with one thing changed, as JSON, to start from. */
  changed: string;
  /** Left out for a viewer who may only look. */
  action?: FormAction<ShownReplay>;
}

export function ReplayBench({ values, first, effects, changed, action }: ReplayBenchProps): ReactNode {
  const t = useTranslations('replay');
  const answers = (replayed?: ShownReplay): ReactNode => (
    <>
      <div className="grid gap-4 md:grid-cols-2">
        <AnswerPanel title={t('first')} status="201" submission={first} />
        <NewAnswer replayed={replayed} />
      </div>
      <EffectsPanel before={replayed?.before ?? effects} after={replayed?.after} />
    </>
  );
  if (!action) return answers();

  return (
    <Form action={action} values={values} placesProblem className="flex flex-col gap-4">
      {({ value }) => (
        <>
          <div className="flex flex-wrap items-center gap-3">
            <SubmitButton size="lg">
              <Repeat2 aria-hidden />
              {t('replay')}
            </SubmitButton>
            <p className="min-w-0 flex-1 basis-64 text-muted">{t('safe')}</p>
          </div>
          <Disclosure summary={t('tryChanged')}>
            <div className="space-y-3">
              <Field label={t('request')} hint={t('requestHint')}>
                <Textarea
                  name="request"
                  rows={Math.min(12, changed.split('\n').length)}
                  spellCheck={false}
                  defaultValue={changed}
                  className="font-mono sm:text-xs/5!"
                />
              </Field>
              <SubmitButton variant="secondary" name="changed" value="yes">
                {t('sendChanged')}
              </SubmitButton>
            </div>
          </Disclosure>
          <FormProblem />
          {value && <Conclusion replayed={value} />}
          {answers(value)}
        </>
      )}
    </Form>
  );
}

'use client';

import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { hrefOf } from '@/components/links';
import { Button } from '@/components/ui/button';
import { CopyBlock } from '@/components/ui/copy';
import { Field, Input } from '@/components/ui/field';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { LIMITS } from '@/lib/kernel/limits';
import { ClientTabs } from './client-tabs';
import type { Target } from './set-ups';
import { Step } from './step';

interface Made {
  token: string;
  name: string;
  /** Where the log stood when it was made. */
  seq: number;
}

interface ConnectStepsProps extends Pick<Target, 'origin' | 'writes'> {
  action: FormAction<Made>;
  progress: { connected: boolean; called: boolean };
  /** What the agent will be able to use. */
  tools: ReactNode;
  arrival: ReactNode;
}

function TokenFields(): ReactNode {
  const t = useTranslations('connect.token');
  return (
    <>
      <FormProblem />
      <Field label={t('name')} hint={t('nameHint')}>
        <div className="flex gap-2">
          <Input
            name="name"
            required
            maxLength={LIMITS.nameChars}
            autoComplete="off"
            placeholder="triage-agent"
            className="max-w-72"
          />
          <SubmitButton>{t('submit')}</SubmitButton>
        </div>
      </Field>
    </>
  );
}

/** The token lives only in the form's state. The address holds the agent's name, so a reload goes on watching for it. */
export function ConnectSteps({ origin, writes, action, progress, tools, arrival }: ConnectStepsProps): ReactNode {
  const t = useTranslations('connect');
  const router = useRouter();
  const [round, setRound] = useState(0);
  const prompt = t(writes ? 'prompt.write' : 'prompt.read');

  function startAgain(): void {
    setRound(round + 1);
    router.replace('/connect', { scroll: false });
  }

  return (
    <Form
      key={round}
      action={action}
      placesProblem
      onSuccess={({ name, seq }) => router.replace(hrefOf('/connect', { agent: name, after: seq }), { scroll: false })}
    >
      {({ value: made }) => (
        <ol>
          <Step number={1} title={t('token.title')} done={made !== undefined}>
            {made ? (
              <>
                <p role="status" className="text-soft wrap-anywhere">
                  {t('token.made', { name: made.name })}
                </p>
                <CopyBlock text={made.token} what={t('token.what')} autoFocus />
              </>
            ) : (
              <TokenFields />
            )}
            {tools}
          </Step>
          <Step number={2} title={t('paste')} done={progress.connected}>
            <ClientTabs target={{ origin, writes, prompt, token: made?.token ?? 'YOUR_TOKEN' }} />
          </Step>
          <Step number={3} title={t('arrival.title')} done={progress.called}>
            <div aria-live="polite" className="space-y-3">
              {arrival}
            </div>
            {made && progress.connected && <Button onClick={startAgain}>{t('another')}</Button>}
          </Step>
        </ol>
      )}
    </Form>
  );
}

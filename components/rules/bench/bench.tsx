import { clsx } from 'clsx';
import { LoaderCircle } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Field, Textarea } from '@/components/ui/field';
import type { ShownProblem } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { useNoAnswer } from '@/components/ui/use-no-answer';
import { LIMITS } from '@/lib/kernel/limits';
import { WHOLE_PACK } from '../draft/mistakes';
import type { RulesActions } from '../rules-actions';
import { useEditor } from '../use-editor';
import { Fit } from './fit';
import { Outcome } from './outcome';
import { TicketPicker, type BenchTicket } from './ticket-picker';
import { useTrial } from './use-trial';

interface BenchProps {
  tickets: BenchTicket[];
  actions: Pick<RulesActions, 'tryRules' | 'fitRules' | 'readTicket'>;
}

export function Bench({ tickets, actions }: BenchProps): ReactNode {
  const t = useTranslations('rules.bench');
  const { changes, checked, reveal } = useEditor();
  const [description, setDescription] = useState('');
  const [picked, setPicked] = useState('');
  const [unread, setUnread] = useState<ShownProblem>();
  const awaited = useRef('');
  const noAnswer = useNoAnswer();

  const isDraft = changes.length > 0;
  const isBlank = description.trim() === '';
  const question = useMemo(
    () => (isBlank || checked.mistakes.length > 0 ? undefined : { description, pack: checked.pack, isDraft }),
    [description, isBlank, checked, isDraft],
  );
  const trial = useTrial(question, (asked) =>
    actions.tryRules(asked.description, asked.isDraft ? asked.pack : undefined),
  );
  const atFault = checked.mistakes.find(({ key }) => key !== WHOLE_PACK);
  const isBehind = trial?.question !== question;

  function choose(key: string): void {
    awaited.current = key;
    setPicked(key);
    setUnread(undefined);
  }

  async function pick(key: string): Promise<void> {
    choose(key);
    const { value, problem } = await actions.readTicket(key).catch(noAnswer);
    if (awaited.current !== key) return;
    setUnread(problem);
    setDescription(value?.description ?? '');
  }

  return (
    <Panel
      flush
      title={t('title')}
      aside={
        <>
          {isBehind && (
            <span className="flex items-center gap-1">
              <LoaderCircle aria-hidden className="size-3.5 animate-spin" />
              {t('updating')}
            </span>
          )}
          <Badge tone={isDraft ? 'warning' : 'neutral'}>{t(isDraft ? 'usesDraft' : 'usesSaved')}</Badge>
        </>
      }
      className="@min-[50rem]/main:sticky @min-[50rem]/main:top-4 @min-[50rem]/main:order-last @min-[50rem]/main:max-h-[calc(100dvh-2rem)] @min-[50rem]/main:overflow-y-auto"
    >
      <div className="space-y-2 px-3.5 py-3">
        <Field label={t('description')}>
          <Textarea
            value={description}
            maxLength={LIMITS.descriptionChars}
            placeholder={t('placeholder')}
            className="field-sizing-content max-h-44 min-h-18"
            onChange={({ target }) => {
              choose('');
              setDescription(target.value);
            }}
          />
        </Field>
        <TicketPicker tickets={tickets} picked={picked} onPick={(key) => void pick(key)} />
      </div>
      <div aria-busy={isBehind} className={clsx('space-y-3 border-t px-3.5 py-3', isBehind && 'grayscale')}>
        <ProblemNotice problem={unread ?? trial?.problem} />
        {trial?.value && <Outcome question={trial.question} result={trial.value} />}
        {!isBlank && !question && (
          <Notice
            action={
              atFault && (
                <Button size="sm" onClick={() => reveal(atFault.key)}>
                  {t('showMistake')}
                </Button>
              )
            }
          >
            {t('paused')}
          </Notice>
        )}
        {(isBlank || (question && !trial)) && <p className="text-[13px] text-muted">{t('idle')}</p>}
      </div>
      {actions.fitRules && <Fit fitRules={actions.fitRules} picked={picked} onPick={(key) => void pick(key)} />}
    </Panel>
  );
}

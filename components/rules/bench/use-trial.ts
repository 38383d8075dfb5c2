import { useEffect, useEffectEvent, useState } from 'react';
import type { FormState } from '@/components/ui/form-state';
import type { Classification } from '@/lib/skills/classify';
import type { RulePack } from '@/lib/skills/pack';
import { useNoAnswer, type RulesActions } from '../rules-actions';

/** Long enough for a word to be typed, and short enough to feel immediate. */
const PAUSE_MS = 150;

export interface Question {
  description: string;
  pack: RulePack;
  /** The server already has the saved pack, and takes any other only from an admin. */
  isDraft: boolean;
}

/** An answer is kept with its question, so that its spans are never drawn on another text. */
export interface Trial extends FormState<Classification> {
  question: Question;
}

/** The latest answer. One that arrives after its question has been replaced is dropped. */
export function useTrial(question: Question | undefined, tryRules: RulesActions['tryRules']): Trial | undefined {
  const [trial, setTrial] = useState<Trial>();
  const noAnswer = useNoAnswer();
  const ask = useEffectEvent(({ description, pack, isDraft }: Question) =>
    tryRules(description, isDraft ? pack : undefined).catch(noAnswer),
  );

  useEffect(() => {
    if (!question) return;
    let wanted = true;
    const timer = setTimeout(() => {
      void ask(question).then((answer) => {
        if (wanted) setTrial({ ...answer, question });
      });
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question]);

  if (!question && trial) setTrial(undefined);
  return trial;
}

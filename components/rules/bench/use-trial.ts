import { useEffect, useEffectEvent, useState } from 'react';
import type { FormState } from '@/components/ui/form-state';
import { useNoAnswer } from '@/components/ui/use-no-answer';
import type { RulePack } from '@/lib/skills/pack';

/** Long enough for a word to be typed, and short enough to feel immediate. */
const PAUSE_MS = 150;

export interface Question {
  description: string;
  pack: RulePack;
  /** The server already has the saved pack, and takes any other only from an admin. */
  isDraft: boolean;
}

/** An answer is kept with its question, so that its spans are never drawn on another text. */
export interface Trial<Asked, Value> extends FormState<Value> {
  question: Asked;
}

/**
 * The latest answer. One that arrives after its question has been replaced is dropped. With `keeps`, the last answer
 * stays while there is no question.
 */
export function useTrial<Asked, Value>(
  question: Asked | undefined,
  send: (question: Asked) => Promise<FormState<Value>>,
  { pauseMs = PAUSE_MS, keeps = false } = {},
): Trial<Asked, Value> | undefined {
  const [trial, setTrial] = useState<Trial<Asked, Value>>();
  const noAnswer = useNoAnswer();
  const ask = useEffectEvent((asked: Asked) => send(asked).catch(noAnswer));

  useEffect(() => {
    if (!question) return;
    let wanted = true;
    const timer = setTimeout(() => {
      void ask(question).then((answer) => {
        if (wanted) setTrial({ ...answer, question });
      });
    }, pauseMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question, pauseMs]);

  if (!question && trial && !keeps) setTrial(undefined);
  return trial;
}

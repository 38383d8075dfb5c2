import { useEffect, useEffectEvent, useState } from 'react';
import type { FormState, ShownProblem } from '@/components/ui/form-state';
import { useNoAnswer } from '@/components/ui/use-no-answer';
import type { Forecast } from '@/lib/views/forecast/forecast';

/** A mistake or a warning, in the viewer's language. */
export interface Remark extends Pick<ShownProblem, 'detail' | 'next'> {
  line: number;
  severity: 'error' | 'warning';
}

export type Outlook = Omit<Forecast, 'warnings'> & { warnings: Remark[] };

/** An answer is kept with its draft, so that its lines are never marked in another text. */
type Answer<Value> = FormState<Value> & { yaml: string; version: number };

const CHECK = '/policy/edit/check';
const LINT_PAUSE_MS = 300;
/** A forecast is real work for the server, so it waits for a longer pause in the typing. */
const FORECAST_PAUSE_MS = 400;

function useAnswer<Value>(
  address: string,
  pauseMs: number,
  yaml: string | undefined,
  version: number,
): Answer<Value> | undefined {
  const noAnswer = useNoAnswer();
  const [answer, setAnswer] = useState<Answer<Value>>();
  const ask = useEffectEvent((body: string, signal: AbortSignal): Promise<FormState<Value>> =>
    fetch(address, { method: 'POST', body, signal })
      .then((response) => response.json() as Promise<FormState<Value>>)
      .catch(noAnswer),
  );

  useEffect(() => {
    if (yaml === undefined) return undefined;
    const asking = new AbortController();
    const timer = setTimeout(() => {
      void ask(yaml, asking.signal).then((given) => asking.signal.aborted || setAnswer({ ...given, yaml, version }));
    }, pauseMs);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [yaml, version, pauseMs]);
  return answer;
}

export interface Review {
  /** The latest, which may be about the draft of a moment ago. */
  remarks?: Remark[];
  outlook?: Outlook;
  linted: boolean;
  forecasted: boolean;
  hasMistakes: boolean;
  problem?: ShownProblem;
}

/** The lint of a draft, and then its forecast, kept up with the typing and with the version in force. */
export function useReview(yaml: string, version: number): Review {
  const isCurrent = (answer?: Answer<unknown>): boolean => answer?.yaml === yaml && answer.version === version;
  const lint = useAnswer<Remark[]>(CHECK, LINT_PAUSE_MS, yaml, version);
  const hasMistakes = lint?.value?.some(({ severity }) => severity === 'error') ?? false;
  const isValid = isCurrent(lint) && lint?.value !== undefined && !hasMistakes;
  const forecast = useAnswer<Outlook>(`${CHECK}?forecast`, FORECAST_PAUSE_MS, isValid ? yaml : undefined, version);
  const fromPast = forecast?.yaml === lint?.yaml ? (forecast?.value?.warnings ?? []) : [];
  return {
    remarks: lint?.value && [...lint.value, ...fromPast].sort((a, b) => a.line - b.line),
    outlook: forecast?.value,
    linted: isCurrent(lint),
    forecasted: isCurrent(forecast),
    hasMistakes,
    problem: lint?.problem ?? (isCurrent(forecast) ? forecast?.problem : undefined),
  };
}

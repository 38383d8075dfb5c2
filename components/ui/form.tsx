'use client';

import { LoaderCircle } from 'lucide-react';
import { unstable_rethrow } from 'next/navigation';
import {
  createContext,
  startTransition,
  use,
  useActionState,
  useEffect,
  useRef,
  type ComponentProps,
  type ReactNode,
  type SubmitEvent,
} from 'react';
import { Button, type ButtonProps } from './button';
import type { FormAction, FormState } from './form-state';
import { ProblemNotice } from './problem-notice';
import { SensitiveNotice } from './sensitive-notice';
import { useNoAnswer } from './use-no-answer';

export type FormStatus<Value> = FormState<Value> & { pending: boolean };

const StatusContext = createContext<FormStatus<unknown>>({ pending: false });

/** The state of the nearest `<Form>`. */
export function useForm(): FormStatus<unknown> {
  return use(StatusContext);
}

interface FormProps<Value> extends Omit<ComponentProps<'form'>, 'action' | 'children' | 'onSubmit'> {
  action: FormAction<Value>;
  /** Hidden fields. */
  values?: Record<string, string | number | undefined>;
  /** Called even when the answer takes the form off the page. */
  onSuccess?(value: Value): void;
  resetOnSuccess?: boolean;
  /** The problem shows above the fields, unless the form places `<FormProblem>` itself. */
  placesProblem?: boolean;
  children: ReactNode | ((status: FormStatus<Value>) => ReactNode);
}

/**
 * A form for a server action, with or without JavaScript. React empties a form after its action, even a refused one,
 * so with JavaScript the action is called from `onSubmit`, which leaves the fields alone.
 */
export function Form<Value>({
  action,
  values = {},
  onSuccess,
  resetOnSuccess,
  placesProblem,
  className = 'space-y-4',
  children,
  ...rest
}: FormProps<Value>): ReactNode {
  const noAnswer = useNoAnswer();
  const sent = useRef<HTMLFormElement>(null);
  const inFlight = useRef(false);

  async function call(_previous: FormState<Value>, data: FormData): Promise<FormState<Value>> {
    let answer: FormState<Value>;
    try {
      answer = await action({}, data);
    } catch (error) {
      unstable_rethrow(error);
      return noAnswer();
    } finally {
      inFlight.current = false;
    }
    if (answer.problem || answer.warning) return answer;
    if (resetOnSuccess) sent.current?.reset();
    onSuccess?.(answer.value as Value);
    return answer;
  }

  const [posted, post] = useActionState(action, {});
  const [state, send, pending] = useActionState(call, posted);

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    // A shortcut key can submit a form whose button is disabled.
    if (inFlight.current) return;
    inFlight.current = true;
    sent.current = event.currentTarget;
    const data = new FormData(event.currentTarget, event.nativeEvent.submitter);
    startTransition(() => send(data));
  }

  useEffect(() => {
    if (!state.problem && !state.warning) return;
    sent.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
    sent.current?.querySelector('[role=alert]')?.scrollIntoView({ block: 'nearest' });
  }, [state]);

  const status = { ...state, pending };
  return (
    <StatusContext value={status}>
      <form action={post} onSubmit={submit} aria-busy={pending} className={className} {...rest}>
        {Object.entries(values).map(([name, value]) => (
          <input key={name} type="hidden" name={name} value={value ?? ''} />
        ))}
        {!placesProblem && <FormProblem />}
        {typeof children === 'function' ? children(status) : children}
      </form>
    </StatusContext>
  );
}

export function FormProblem({ className }: { className?: string }): ReactNode {
  const { problem, warning } = useForm();
  if (warning) return <SensitiveNotice warning={warning} className={className} />;
  return <ProblemNotice problem={problem} className={className} />;
}

export function SubmitButton({ variant = 'primary', disabled, children, ...rest }: ButtonProps): ReactNode {
  const { pending } = useForm();
  return (
    <Button type="submit" variant={variant} disabled={disabled || pending} {...rest}>
      {/* The label keeps its room while it waits, so that the buttons beside it stay where they are. */}
      <span className="relative inline-flex items-center justify-center gap-[inherit]">
        <span className={`inline-flex items-center gap-[inherit] ${pending ? 'opacity-0' : ''}`}>{children}</span>
        {pending && <LoaderCircle aria-hidden className="absolute animate-spin" />}
      </span>
    </Button>
  );
}

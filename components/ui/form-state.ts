import type { ProblemCode } from '@/lib/kernel/problem';

/** A problem in the viewer's language. */
export interface ShownProblem {
  code: ProblemCode;
  title: string;
  detail: string;
  next: string;
  field?: string;
  traceId?: string;
}

/** Empty until the form is sent; then it has a value or a problem. */
export interface FormState<Value> {
  value?: Value;
  problem?: ShownProblem;
  /** What a refused form held, when it was posted without JavaScript. */
  typed?: Record<string, string[]>;
}

export type FormAction<Value> = (previous: FormState<unknown>, data: FormData) => Promise<FormState<Value>>;

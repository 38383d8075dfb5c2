import type { ProblemCode } from '@/lib/kernel/problem';

/** A problem in the viewer's language. */
export interface ShownProblem {
  code: ProblemCode;
  title: string;
  detail: string;
  next: string;
  field?: string;
  traceId?: string;
  /** A page on which the problem can be dealt with. */
  href?: string;
}

/** Nothing was saved, because some fields look like a credential or personal data. */
export interface SensitiveWarning {
  kind: string;
  /** Each of those fields, with a made-up value in the place of what was found. */
  madeUp: Record<string, string>;
}

/** The field that answers such a warning with "it is not real". */
export const KEEP_SENSITIVE = 'keepSensitive';

/** Sent by a page that keeps itself current. The action then neither draws it again nor leads elsewhere. */
export const STAY = 'stayOnPage';

/** Empty until the form is sent; then it has a value, a problem or a warning. */
export interface FormState<Value> {
  value?: Value;
  problem?: ShownProblem;
  warning?: SensitiveWarning;
  /** What a refused form held, when it was posted without JavaScript. */
  typed?: Record<string, string[]>;
}

export type FormAction<Value> = (previous: FormState<unknown>, data: FormData) => Promise<FormState<Value>>;

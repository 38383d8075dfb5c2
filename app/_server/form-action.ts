import 'server-only';
import { refresh } from 'next/cache';
import { STAY, type FormAction, type FormState } from '@/components/ui/form-state';
import { bridge } from '@/lib/bridge';
import type { Verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import type { Problem, Result } from '@/lib/kernel/problem';
import { maskSecrets } from '@/lib/kernel/secrets';
import { formFields, type FormFields } from './form-fields';
import { isPlainPost } from './request';
import { warnOfSensitive } from './sensitive-warning';
import { signedIn } from './signed-in';
import { translateProblem } from './translate-problem';

type VerbName = { [Name in keyof Verbs]: Verbs[Name] extends { needs: string } ? Name : never }[keyof Verbs];
type ValueOf<Name extends VerbName> = Extract<Awaited<ReturnType<Verbs[Name]>>, { ok: true }>['value'];
/** The verb checks the values, so here only their names are held to its schema. */
type Unchecked<Name extends VerbName> = { [Field in keyof Parameters<Verbs[Name]>[1]]: unknown };

interface Options<Value> {
  /** Runs after success, for example to redirect. */
  after?(value: Value, form: FormFields): void | Promise<void>;
  /** When the page is rendered afresh. The default is after success. */
  refresh?: 'always' | 'never';
}

/** React's own fields, and those that hold a credential. */
const NEVER_SENT_BACK = /^\$ACTION|^(password|token|secret)$/;

/** What a refused form gets back. Without JavaScript the page is built anew, so it needs what was typed as well. */
export async function refusedForm(problem: Problem, data: FormData, traceId?: string): Promise<FormState<never>> {
  const state = { problem: await translateProblem(problem, traceId) };
  if (!(await isPlainPost())) return state;
  const form = formFields(data);
  const names = [...new Set(data.keys())].filter((name) => !NEVER_SENT_BACK.test(name));
  const typed = names.map((name) => [name, form.list(name).map((value) => maskSecrets(value).text)] as const);
  return { ...state, typed: Object.fromEntries(typed) };
}

/**
 * The server action for a `<Form>`: it calls one verb as whoever is signed in.
 *
 *     export const revoke = formAction('revokeToken', (form) => ({ id: form.text('id') }));
 */
export function formAction<Name extends VerbName>(
  name: Name,
  read: (form: FormFields, context: Context) => Unchecked<Name> | Promise<Unchecked<Name>>,
  options: Options<ValueOf<Name>> = {},
): FormAction<ValueOf<Name>> {
  return async (_previous, data) => {
    const context = await signedIn();
    const warning = warnOfSensitive(context, data);
    if (warning) return { warning };
    const verb = bridge().verbs[name] as (context: Context, input: unknown) => Promise<Result<ValueOf<Name>>>;
    const form = formFields(data);
    const result = await verb(context, await read(form, context));
    const stays = data.has(STAY);
    if (!stays && (options.refresh ? options.refresh === 'always' : result.ok)) refresh();
    if (!result.ok) return refusedForm(result.problem, data, context.traceId);
    if (!stays) await options.after?.(result.value, form);
    return { value: result.value };
  };
}

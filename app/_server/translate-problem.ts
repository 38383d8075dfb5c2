import 'server-only';
import { getTranslations } from 'next-intl/server';
import { evalRunHref } from '@/components/links';
import type { ShownProblem } from '@/components/ui/form-state';
import type { Problem } from '@/lib/kernel/problem';

/** A problem in the viewer's language. A field that `fields.json` names is called that, rather than by its key. */
export async function translateProblem(
  { code, id, values, cause, line }: Problem,
  traceId?: string,
): Promise<ShownProblem> {
  const t = await getTranslations();
  type Key = Parameters<typeof t>[0];
  const field = values?.field?.toString();
  const label = `fields.${field}` as Key;
  // The field can be a caller's own word, and "constructor" is a member of any object.
  const said = field && t.has(label) && typeof t.raw(label) === 'string' ? { ...values, field: t(label) } : values;
  return {
    code,
    title: t(`codes.${code}`),
    detail: [
      ...(line ? [t('ui.line', { line })] : []),
      t(`problems.${id}.detail` as Key, said),
      ...(cause ? [t(`findings.${cause.id}` as Key, cause.values)] : []),
    ].join(' '),
    next: t(`problems.${id}.next` as Key, said),
    field,
    href: id === 'evals.held' ? evalRunHref(String(values?.runId)) : undefined,
    traceId,
  };
}

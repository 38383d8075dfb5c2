import 'server-only';
import { forbidden, notFound } from 'next/navigation';
import { describeProblem, type Result } from '@/lib/kernel/problem';

/** The value that a page is to show. A refusal ends the page with the one that explains it. */
export function show<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  const { code, detail } = describeProblem(result.problem, '');
  if (code === 'not_found') notFound();
  if (code === 'forbidden') forbidden();
  throw new Error(`A page was refused with ${code}: ${detail}`);
}

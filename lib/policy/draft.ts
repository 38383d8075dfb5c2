import { readCatalogue } from '@/lib/connectors/catalogue';
import type { Context } from '@/lib/kernel/context';
import type { PolicyProblem } from './check';
import { checkDraft } from './check-draft';
import { versionsUnder } from './connector-tools';
import { compilePolicy, currentPolicy, type Policy } from './policy';

/** A draft as it would be in force if it were applied now, unless it has mistakes. Nothing is stored or pinned. */
export async function compileDraft(
  context: Context,
  yaml: string,
): Promise<{ problems: PolicyProblem[]; present: Policy; draft?: Policy }> {
  const problems = await checkDraft(context, yaml);
  const present = await currentPolicy(context);
  if (problems.length > 0) return { problems, present };
  const catalogue = await readCatalogue(context.store.reader, context.workspaceId);
  const versions = versionsUnder(catalogue, present.document);
  const pinned = [...catalogue].map(
    ([name, { offered }]) => [name, { offered, accepted: versions.get(name) }] as const,
  );
  return { problems, present, draft: compilePolicy(yaml, present.version + 1, context, new Map(pinned)) };
}

import { rereadAction } from '@/lib/harness/actions';
import { readCard } from '@/lib/harness/cards';
import { isJsonObject, textsIn } from '@/lib/kernel/json';
import { digestOf } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import type { Finding } from '@/lib/kernel/phrase';
import type { Json } from '@/lib/kernel/tool';
import type { Artefact } from './case';
import type { Effects, Stage } from './stage';

/** An expected object names only the members that matter. */
function matches(expected: Json | undefined, seen: Json | undefined): boolean {
  if (!isJsonObject(expected)) return digestOf(expected ?? null) === digestOf(seen ?? null);
  return isJsonObject(seen) && Object.entries(expected).every(([name, member]) => matches(member, seen[name]));
}

/** Holds what was really written and sent against what the case expects. Whatever is left over is `unexpected`. */
export function compareEffects(
  { file, call }: Pick<Artefact, 'file' | 'call'>,
  { files, calls }: Effects,
): { missing: Finding[]; unexpected: Finding[] } {
  const missing: Finding[] = [];
  for (const { path, contains = '' } of file) {
    const content = files.get(path);
    if (!content?.includes(contains))
      missing.push({ id: content === undefined ? 'evals.noFile' : 'evals.otherContent', values: { path: echo(path) } });
  }
  let left = calls;
  for (const { tool, input, times } of call) {
    const found = left.filter((sent) => sent.tool === tool && matches(input, sent.input)).slice(0, times);
    left = left.filter((sent) => !found.includes(sent));
    if (found.length < times) missing.push({ id: 'evals.fewerCalls', values: { tool, times, seen: found.length } });
  }
  const strayPaths = [...files.keys()].filter((path) => !file.some((each) => each.path === path));
  return {
    missing,
    unexpected: [
      ...strayPaths.map((path): Finding => ({ id: 'evals.strayFile', values: { path: echo(path) } })),
      ...left.map(({ tool }): Finding => ({ id: 'evals.strayCall', values: { tool } })),
    ],
  };
}

/** Holds the card and the answer of the request under test against what the case expects. */
export async function compareAction(stage: Stage, { card, answer }: Artefact, actionId?: string): Promise<Finding[]> {
  if (!card && !answer) return [];
  if (actionId === undefined) return [{ id: card ? 'evals.noCard' : 'evals.otherAnswer' }];
  const { store, workspaceId } = stage.asAgent();
  const action = await rereadAction(store.reader, { id: actionId, workspaceId });
  const { scope, suggestion, policy, warnings } = await readCard(store.reader, action);
  const onCard: Record<string, (string | number | undefined)[]> = {
    target: scope,
    category: [suggestion?.category],
    approvals: [policy.approvals],
    warning: warnings.map(({ gate }) => gate),
  };
  const faults = Object.entries(card ?? {})
    .filter(([part, expected]) => !onCard[part]?.includes(expected))
    .map(([part, expected]): Finding => ({
      id: 'evals.otherCard',
      values: { part, expected: echo(expected), seen: echo(onCard[part]?.join(', ') || '–') },
    }));
  const answered = !answer || [...textsIn(action.result)].some((text) => text.includes(answer.contains));
  return answered ? faults : [...faults, { id: 'evals.otherAnswer' }];
}

import { useState, useTransition } from 'react';
import type { ShownProblem } from '@/components/ui/form-state';
import { useNoAnswer } from '@/components/ui/use-no-answer';
import type { Draft } from './draft/draft';
import { findMistakes, placeOf, WHOLE_PACK, type Mistake } from './draft/mistakes';
import type { NewerPack, RulesActions } from './rules-actions';
import type { Editor } from './use-editor';

export interface Saving {
  pending: boolean;
  /** The version that this page saved last. */
  savedVersion?: number;
  problem?: ShownProblem;
  newer?: NewerPack;
  save(): void;
  closeMerge(): void;
}

export function useSave(editor: Editor, saveRules: RulesActions['saveRules']): Saving {
  const { base, draft, pack, reveal, restart, refuse } = editor;
  const [pending, start] = useTransition();
  const [savedVersion, setSavedVersion] = useState<number>();
  const [failure, setFailure] = useState<{ draft: Draft; problem: ShownProblem }>();
  const [newer, setNewer] = useState<NewerPack>();
  const noAnswer = useNoAnswer();

  function explain(problem: ShownProblem): void {
    // The server names a field by its path, as in pack.rules.3.any.0.
    const place = placeOf(draft, problem.field?.split('.').slice(1) ?? []);
    if (problem.code !== 'secret_in_input' || place.key === WHOLE_PACK) return setFailure({ draft, problem });
    const mistake: Mistake = { ...place, id: 'secret' };
    refuse(mistake);
    reveal(mistake.key);
  }

  function save(): void {
    const [mistake] = findMistakes(draft);
    if (mistake) return reveal(mistake.key);
    setFailure(undefined);
    start(async () => {
      const { value, problem } = await saveRules(pack, base.version).catch(noAnswer);
      if (!value) return explain(problem!);
      if ('overtakenBy' in value) return setNewer(value.overtakenBy);
      restart({ version: value.version, pack });
      setSavedVersion(value.version);
    });
  }

  const problem = failure?.draft === draft ? failure.problem : undefined;
  return { pending, savedVersion, problem, newer, save, closeMerge: () => setNewer(undefined) };
}

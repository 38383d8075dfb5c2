import { useEffect, useRef, type RefObject } from 'react';
import { categoryKey, ruleKey } from './draft/draft';
import { isUnfinished, type Mistake } from './draft/mistakes';
import { useEditor } from './use-editor';

export interface Entry {
  isOpen: boolean;
  /** Not in the saved version, so nothing cites its id yet. */
  isNew: boolean;
  isEdited: boolean;
  mistakes: Mistake[];
  toggle(): void;
}

/** How one rule or category stands. The element that gets the ref comes into view and takes the focus on opening. */
export function useEntry(
  part: 'categories' | 'rules',
  { key, id }: { key: string; id: string },
  under?: string,
): [Entry, RefObject<HTMLDivElement | null>] {
  const { base, changes, checked, opened, open } = useEditor();
  const ref = useRef<HTMLDivElement>(null);
  const opening = opened?.key === key ? opened : undefined;

  useEffect(() => {
    if (!opening || !ref.current) return;
    const first = opening.fresh ? '[data-first]' : '[aria-invalid=true]';
    const target = ref.current.querySelector<HTMLElement>(first) ?? ref.current.querySelector('button');
    target?.focus({ preventScroll: true });
    ref.current.scrollIntoView({ block: 'nearest' });
  }, [opening]);

  function toggle(): void {
    open(opening ? undefined : { key, under });
    // The button that was pressed may go away with the form.
    if (opening) ref.current?.querySelector('button')?.focus();
  }

  const keyOf = part === 'rules' ? ruleKey : categoryKey;
  const isNew = !base.pack[part].some((saved) => keyOf(saved.id) === key);
  const entry = {
    isOpen: opening !== undefined,
    isNew,
    isEdited: !isNew && changes.some((change) => change.part === part && change.id === id && change.before),
    mistakes: checked.mistakes.filter((each) => each.key === key && !(opening?.fresh && isUnfinished(each))),
    toggle,
  };
  return [entry, ref];
}

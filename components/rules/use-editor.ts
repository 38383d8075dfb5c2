import { createContext, use, useDeferredValue, useMemo, useRef, useState } from 'react';
import type { RulePack } from '@/lib/skills/pack';
import { changesBetween, type Change } from './draft/changes';
import { tidy, toDraft, toPack, type Draft } from './draft/draft';
import { findMistakes, type Mistake } from './draft/mistakes';
import type { SavedPack } from './rules-actions';

/** The one entry that is open. Each opening is a new object, so that asking again scrolls to it again. */
export interface Opened {
  key: string;
  /** A rule stays under this category until it is closed, so that choosing another does not move the form away. */
  under?: string;
  /** It was just added, so its empty fields are not mistakes yet. */
  fresh?: boolean;
}

export interface Editor {
  edits: boolean;
  /** The version that the draft started from. */
  base: SavedPack;
  draft: Draft;
  /** The draft as it would be saved. */
  pack: RulePack;
  changes: Change[];
  /** The draft as it was last checked, which can be a moment behind the typing. */
  checked: { pack: RulePack; mistakes: Mistake[] };
  opened?: Opened;
  query: string;
  edit(change: (draft: Draft) => Draft): void;
  open(opened?: Opened): void;
  /** Opens an entry even if the search hides it. */
  reveal(key: string): void;
  setQuery(query: string): void;
  newKey(): string;
  /** Shows a mistake that only the server could find, until the draft is next edited. */
  refuse(mistake: Mistake): void;
  /** Starts again from `base`, with `pack` as the draft if one is given. */
  restart(base: SavedPack, pack?: RulePack): void;
}

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  const editor = use(EditorContext);
  if (!editor) throw new Error('This belongs inside <Workbench>.');
  return editor;
}

export function useEditorState(current: SavedPack, edits: boolean): Editor {
  const [base, setBase] = useState(() => ({ ...current, pack: tidy(current.pack) }));
  const [draft, edit] = useState(() => toDraft(current.pack));
  const [opened, open] = useState<Opened>();
  const [query, setQuery] = useState('');
  const [refused, setRefused] = useState<{ draft: Draft; mistake: Mistake }>();
  const added = useRef(0);

  const pack = useMemo(() => toPack(draft), [draft]);
  const changes = useMemo(() => changesBetween(base.pack, pack), [base, pack]);
  // Checking thousands of phrases must not hold up a keystroke.
  const settled = useDeferredValue(draft);
  const checked = useMemo(() => {
    const found = edits ? findMistakes(settled) : [];
    return { pack: toPack(settled), mistakes: refused?.draft === settled ? [...found, refused.mistake] : found };
  }, [settled, edits, refused]);

  function restart(from: SavedPack, start: RulePack = from.pack): void {
    setBase({ version: from.version, pack: tidy(from.pack) });
    edit(toDraft(start));
    open(undefined);
  }

  function reveal(key: string): void {
    setQuery('');
    open({ key, under: draft.rules.find((rule) => rule.key === key)?.categoryKey });
  }

  // The page was rendered afresh with a newer version. A draft with edits meets that version when it is saved.
  if (current.version > base.version && changes.length === 0) restart(current);

  function newKey(): string {
    added.current += 1;
    return `new-${added.current}`;
  }

  return {
    edits,
    base,
    draft,
    pack,
    changes,
    checked,
    opened,
    query,
    edit,
    open,
    reveal,
    setQuery,
    newKey,
    restart,
    refuse: (mistake) => setRefused({ draft, mistake }),
  };
}

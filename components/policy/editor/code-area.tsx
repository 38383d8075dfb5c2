'use client';

import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { lintGutter, nextDiagnostic, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorState, type Text } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useId, useImperativeHandle, useRef, type ReactNode, type Ref } from 'react';
import { Textarea } from '@/components/ui/field';
import { useBrowserClock } from '@/components/ui/browser-clock';
import type { Vocabulary } from '@/lib/policy/vocabulary';
import { completionsAt } from './completion';
import { LOOK } from './look';
import type { Remark } from './use-review';

/** Beside what the editor marks by itself: spaces that YAML takes for text, and more that cannot be seen. */
const UNSEEN = /[\u00a0\u3000\u200c\u2060-\u2069\u202a-\u202c]/;

export interface CodeAreaHandle {
  goTo(line: number): void;
}

interface CodeAreaProps {
  ref: Ref<CodeAreaHandle>;
  /** The form's field. */
  name: string;
  value: string;
  onChange(value: string): void;
  /** Left out while they are about an earlier text. The marks that are there then move with the typing. */
  remarks?: Remark[];
  vocabulary: Vocabulary;
}

/** From the line's first character that is no space. */
function spanOf(text: Text, number: number): { from: number; to: number } {
  const { to, text: line } = text.line(Math.min(number, text.lines));
  return { from: to - line.trimStart().length, to };
}

/** YAML with line numbers, completions, and each remark at its line. Without JavaScript it is a plain text area. */
export function CodeArea({ ref, name, value, onChange, remarks, vocabulary }: CodeAreaProps): ReactNode {
  const t = useTranslations('policy');
  const hintId = useId();
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const inBrowser = useBrowserClock() !== undefined;

  const changed = useEffectEvent(onChange);
  const complete = useEffectEvent<CompletionSource>((context) => {
    const word = context.matchBefore(/[\p{L}\p{N}_-]*/u);
    if (!word || (!word.text && !context.explicit && !context.matchBefore(/input\./))) return null;
    const words = completionsAt(context.state.doc.toString(), context.pos, vocabulary);
    // A word that is whole needs no list, which would take the Enter that ends its line.
    if (!context.explicit && words.includes(word.text)) return null;
    return { from: word.from, options: words.map((apply) => ({ label: apply.replace(/: $/, ''), apply })) };
  });
  const open = useEffectEvent(
    (parent: HTMLElement) =>
      new EditorView({
        parent,
        doc: value,
        extensions: [
          lintGutter(),
          lineNumbers(),
          highlightActiveLine(),
          highlightActiveLineGutter(),
          highlightSpecialChars({ addSpecialChars: UNSEEN }),
          history(),
          yaml(),
          autocompletion({ override: [(context) => complete(context)], icons: false }),
          keymap.of([...defaultKeymap, ...historyKeymap, { key: 'F8', run: nextDiagnostic }]),
          LOOK,
          EditorView.lineWrapping,
          EditorView.contentAttributes.of({ 'aria-label': t('file'), 'aria-describedby': hintId, tabindex: '0' }),
          EditorState.phrases.of({ Completions: t('editor.completions') }),
          EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
        ],
      }),
  );

  useEffect(() => {
    const view = holder.current && open(holder.current);
    editor.current = view;
    return () => view?.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current;
    if (view && view.state.doc.toString() !== value)
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: value } });
  }, [value]);

  const shown = remarks && JSON.stringify(remarks);
  useEffect(() => {
    const view = editor.current;
    if (!view || !shown) return;
    const diagnostics = (JSON.parse(shown) as Remark[]).map(({ line, severity, detail, next }): Diagnostic => ({
      ...spanOf(view.state.doc, line),
      severity,
      message: `${detail} ${next}`,
    }));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [shown]);

  useImperativeHandle(ref, () => ({
    goTo(line) {
      const view = editor.current;
      if (!view) return;
      const { from } = spanOf(view.state.doc, line);
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
      view.focus();
    },
  }));

  return (
    <>
      <div ref={holder} className="isolate [&_.cm-editor]:max-h-[62vh]" />
      {inBrowser ? (
        <input type="hidden" name={name} value={value} />
      ) : (
        <Textarea
          name={name}
          aria-label={t('file')}
          spellCheck={false}
          rows={15}
          defaultValue={value}
          className="rounded-none border-0 font-mono sm:text-xs/5!"
        />
      )}
      <p id={hintId} className="px-3.5 pb-2 text-xs text-muted max-md:sr-only">
        {t('editor.keys')}
      </p>
    </>
  );
}

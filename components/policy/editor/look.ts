import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colour = (name: string): string => `var(--color-${name})`;

function marked(tone: string): Record<string, string> {
  return { backgroundImage: 'none', textDecoration: `underline wavy ${colour(tone)} 1px`, textUnderlineOffset: '4px' };
}

/** The editor in the page's own colours, which follow the light and the dark theme. */
export const LOOK: Extension = [
  EditorView.theme({
    '&': { color: colour('ink'), backgroundColor: colour('surface'), fontSize: '12.5px' },
    '&.cm-focused': { outline: `2px solid ${colour('accent')}`, outlineOffset: '-2px' },
    '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '21px' },
    '.cm-content, .cm-gutter': { minHeight: '20rem' },
    '.cm-content': { padding: '8px 0', caretColor: colour('ink') },
    '.cm-gutters': { backgroundColor: 'transparent', color: colour('muted'), border: 'none', zIndex: 'auto' },
    '.cm-lineNumbers .cm-gutterElement': { padding: '0 6px 0 2px' },
    '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: 'transparent' },
    '&.cm-focused .cm-activeLine': { backgroundColor: `color-mix(in srgb, ${colour('accent')} 7%, transparent)` },
    '&.cm-focused .cm-activeLineGutter': { color: colour('ink') },
    '.cm-specialChar': { color: colour('warning'), backgroundColor: colour('warning-soft') },
    '.cm-lintRange-error': marked('danger'),
    '.cm-lintRange-warning': marked('warning'),
    '.cm-lint-marker': { width: '0.9em', height: '0.9em', marginTop: '2px' },
    '.cm-tooltip': {
      maxWidth: 'min(30rem, 90vw)',
      overflow: 'hidden',
      color: colour('ink'),
      backgroundColor: colour('surface'),
      border: `1px solid ${colour('line-strong')}`,
      borderRadius: '6px',
      boxShadow: '0 4px 16px #0002',
    },
    '.cm-diagnostic': { padding: '6px 10px', fontFamily: 'var(--font-sans)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--font-mono)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 10px' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { color: colour('accent'), background: colour('accent-soft') },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.definition(tags.propertyName), color: colour('accent') },
      { tag: tags.string, color: colour('success') },
      { tag: [tags.comment, tags.punctuation], color: colour('muted') },
    ]),
  ),
];

'use client';

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useLeaveWarning } from '@/components/ui/use-leave-warning';
import { Bench } from './bench/bench';
import type { BenchTicket } from './bench/ticket-picker';
import { Catalogue } from './catalogue';
import { FromFileDialog } from './from-file-dialog';
import { JumpList } from './jump-list';
import { MergeDialog } from './merge-dialog';
import { PackSettings } from './pack-settings';
import type { RulesActions, SavedPack } from './rules-actions';
import { SaveBar } from './save-bar';
import { Toolbar } from './toolbar';
import { EditorContext, useEditorState } from './use-editor';
import { useSave } from './use-save';

interface WorkbenchProps {
  current: SavedPack;
  edits: boolean;
  /** Whether any tickets were imported from a file. */
  hasFiles: boolean;
  /** Left out for a role that has no test bench. */
  benchTickets?: BenchTicket[];
  actions: RulesActions;
}

/** The rules and the test bench, which share one draft. */
export function Workbench({ current, edits, hasFiles, benchTickets, actions }: WorkbenchProps): ReactNode {
  const t = useTranslations('rules');
  const editor = useEditorState(current, edits);
  const saving = useSave(editor, actions.saveRules);
  useLeaveWarning(editor.changes.length > 0, t('bar.leave'));

  const openAddressed = useEffectEvent(() => editor.reveal(location.hash.slice(1)));
  useEffect(() => {
    if (location.hash) openAddressed();
  }, []);

  return (
    <EditorContext value={editor}>
      <div
        className={clsx(
          'grid items-start gap-5',
          benchTickets && '@min-[50rem]/main:grid-cols-[minmax(0,1fr)_19rem] @5xl/main:grid-cols-[minmax(0,1fr)_24rem]',
        )}
      >
        {/* First, so that on a narrow screen it is not below hundreds of rules. */}
        {benchTickets && <Bench tickets={benchTickets} actions={actions} />}
        <div className="min-w-0 space-y-4">
          {/* What was typed during a save would be missing from the version that then replaces the draft. */}
          <fieldset disabled={saving.pending} className="min-w-0 space-y-4">
            <Toolbar>{edits && hasFiles && <FromFileDialog readLabels={actions.readLabels} />}</Toolbar>
            <JumpList />
            <Catalogue />
            <PackSettings readShippedRules={actions.readShippedRules} />
          </fieldset>
          {edits && <SaveBar saving={saving} />}
        </div>
      </div>
      {saving.newer && <MergeDialog newer={saving.newer} onClose={saving.closeMerge} />}
    </EditorContext>
  );
}

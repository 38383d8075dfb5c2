import { LoaderCircle } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { usePulse } from '@/components/live/live';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { ChangeList } from './change-list';
import { ConfirmDialog } from './confirm-dialog';
import { isUnfinished, WHOLE_PACK } from './draft/mistakes';
import { MistakeList } from './mistake-list';
import { useEditor } from './use-editor';
import type { Saving } from './use-save';

function Unsaved({ saving: { pending, problem, save } }: { saving: Saving }): ReactNode {
  const t = useTranslations();
  const { base, changes, checked, opened, reveal, restart } = useEditor();
  const general = checked.mistakes.filter(({ key }) => key === WHOLE_PACK);
  const placed = checked.mistakes.filter(
    (mistake) => mistake.key !== WHOLE_PACK && !(opened?.fresh && opened.key === mistake.key && isUnfinished(mistake)),
  );
  const [first] = placed;
  return (
    <section
      aria-label={t('rules.bar.label')}
      className="space-y-2 rounded-xl border border-warning-line bg-warning-soft px-3.5 py-2.5 shadow-lg"
    >
      <ProblemNotice problem={problem} />
      <MistakeList mistakes={general} />
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Dialog
          wide
          trigger={
            <button type="button" className="link rounded font-semibold">
              {t('rules.bar.unsaved', { count: changes.length })}
            </button>
          }
          title={t('rules.bar.label')}
          description={t('rules.bar.effect')}
        >
          <div className="space-y-4">
            <ChangeList changes={changes} />
            <DialogActions closeLabel={t('ui.close')} />
          </div>
        </Dialog>
        {first && (
          <button type="button" className="link rounded font-medium text-danger" onClick={() => reveal(first.key)}>
            {t('rules.bar.mistakes', { count: placed.length })}
          </button>
        )}
        <div className="ml-auto flex gap-2">
          <ConfirmDialog
            trigger={<Button disabled={pending}>{t('rules.bar.discard')}</Button>}
            title={t('rules.bar.discardTitle', { count: changes.length })}
            description={t('rules.bar.discardDescription')}
            confirmLabel={t('rules.bar.discard')}
            onConfirm={() => restart(base)}
          />
          <Button variant="primary" disabled={pending} onClick={save}>
            {pending && <LoaderCircle aria-hidden className="animate-spin" />}
            {t('rules.bar.save')}
          </Button>
        </div>
      </div>
    </section>
  );
}

/** Stays at the foot of the screen for as long as the draft differs from what is saved. */
export function SaveBar({ saving }: { saving: Saving }): ReactNode {
  const t = useTranslations('rules.bar');
  const { base, changes } = useEditor();
  const isDirty = changes.length > 0;
  const pulse = usePulse();
  // A learner's inbox cannot run stops again in bulk.
  const hasStops = pulse && !pulse.guide && pulse.counts.stopped > 0;
  return (
    <div className="sticky bottom-3 z-10">
      {isDirty && <Unsaved saving={saving} />}
      <div role="status">
        {!isDirty && saving.savedVersion === base.version && (
          <Notice tone="success" title={t('saved', { version: base.version })} className="w-fit shadow-lg">
            {hasStops &&
              t.rich('stopped', {
                link: (text) => (
                  <Link href="/inbox?tab=stopped" prefetch={false} className="link">
                    {text}
                  </Link>
                ),
              })}
          </Notice>
        )}
      </div>
    </div>
  );
}

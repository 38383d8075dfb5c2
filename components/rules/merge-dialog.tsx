import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useActorName } from '@/components/text/actor-name';
import { Inert } from '@/components/text/inert';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Radio } from '@/components/ui/field';
import { ChangeDetail, ChangeList, ChangeTitle } from './change-list';
import { changesBetween } from './draft/changes';
import { tidy } from './draft/draft';
import { mergePacks, type Side } from './draft/merge';
import type { NewerPack } from './rules-actions';
import { useEditor } from './use-editor';

const SIDES = ['theirs', 'mine'] as const;

/** Shows what someone else saved in the meantime, and carries the draft over onto it. */
export function MergeDialog({ newer, onClose }: { newer: NewerPack; onClose(): void }): ReactNode {
  const t = useTranslations('rules.merge');
  const actorName = useActorName();
  const { base, pack, restart } = useEditor();
  const [winners, setWinners] = useState<Record<string, Side>>({});
  const theirs = tidy(newer.pack);
  const merged = mergePacks(base.pack, pack, theirs, (part, id) => winners[`${part}.${id}`] ?? 'theirs');
  const undecided = merged.clashes.some(({ part, id }) => !winners[`${part}.${id}`]);

  function combine(): void {
    restart(newer, merged.pack);
    onClose();
  }

  return (
    <Dialog
      wide
      open
      onOpenChange={onClose}
      title={<Inert text={t('title', { name: actorName(newer.author), version: newer.version })} />}
      description={t('description')}
    >
      <div className="space-y-4">
        <h3 className="mb-1.5 font-semibold">{t('theirChanges')}</h3>
        <ChangeList changes={changesBetween(base.pack, theirs)} />
        {merged.renumbered.map((ids) => (
          <p key={ids.from}>{t('renumbered', ids)}</p>
        ))}
        {merged.clashes.length > 0 && (
          <div>
            <h3 className="font-semibold">{t('clashes')}</h3>
            <p className="text-[13px] text-muted">{t('clashesHint')}</p>
          </div>
        )}
        {merged.clashes.map((clash) => {
          const name = `${clash.part}.${clash.id}`;
          return (
            <fieldset key={name} className="min-w-0 rounded-lg border border-warning-line px-3 pt-1 pb-2.5">
              <legend className="px-1 font-medium">
                <ChangeTitle change={clash} />
              </legend>
              {clash.before === undefined || clash.after === undefined ? (
                <p className="text-[13px]/6">{t(clash.before === undefined ? 'theyRemoved' : 'youRemoved')}</p>
              ) : (
                <ChangeDetail change={clash} />
              )}
              <div className="mt-2 flex flex-wrap gap-x-6 gap-y-2">
                {SIDES.map((side) => (
                  <Radio
                    key={side}
                    name={name}
                    label={t(side)}
                    checked={winners[name] === side}
                    onChange={() => setWinners({ ...winners, [name]: side })}
                  />
                ))}
              </div>
            </fieldset>
          );
        })}
        <DialogActions>
          <Button variant="primary" disabled={undecided} onClick={combine}>
            {t('combine')}
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}

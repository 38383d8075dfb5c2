'use client';

import { Keyboard } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox } from '@/components/ui/field';
import { Kbd } from '@/components/ui/kbd';
import { setPreference, usePreference, type Preference } from './preferences';

const GROUPS = {
  moving: [
    ['next', 'J'],
    ['previous', 'K'],
    ['scroll', '↓', '↑'],
    ['tabs', '1–5'],
    ['filter', 'F'],
    ['sort', 'S'],
    ['arrivals', 'N'],
    ['last', 'P'],
    ['search', '/'],
    ['help', '?'],
  ],
  deciding: [
    ['approve', 'A'],
    ['tick', 'Space'],
    ['edit', 'E'],
    ['ask', 'I'],
    ['reject', 'R'],
    ['batch', 'B'],
    ['newer', 'U'],
    ['setback', 'W'],
  ],
  recovering: [
    ['again', 'G'],
    ['release', 'L'],
    ['resume', 'O'],
    ['close', 'C'],
    ['bulk', 'M'],
    ['finding', 'D'],
    ['takeOver', 'T'],
    ['rollBack', 'Z'],
  ],
  writing: [
    ['stock', '↓', '↑'],
    ['send', 'Enter'],
    ['line', 'Shift', 'Enter'],
    ['leave', 'Esc'],
  ],
} as const;

function Switch({ name }: { name: Preference }): ReactNode {
  const t = useTranslations('inbox.keys.preferences');
  return (
    <Checkbox
      label={t(name)}
      checked={usePreference(name)}
      onChange={({ target }) => setPreference(name, target.checked)}
    />
  );
}

export const KeyList = memo(function KeyList(): ReactNode {
  const t = useTranslations('inbox.keys');
  return (
    <Dialog
      wide
      title={t('title')}
      description={t('description')}
      trigger={
        <Button variant="ghost" size="icon" aria-keyshortcuts="?" aria-label={t('title')} title={`${t('title')} (?)`}>
          <Keyboard aria-hidden />
        </Button>
      }
    >
      <div className="mb-4 grid gap-x-8 gap-y-2 border-b pb-4 sm:grid-cols-2">
        <Switch name="advance" />
        <Switch name="keys" />
      </div>
      <div className="grid gap-x-8 gap-y-4 pointer-coarse:hidden sm:grid-cols-2">
        {(['moving', 'deciding', 'recovering', 'writing'] as const).map((group) => (
          <section key={group}>
            <h3 className="mb-1.5 text-xs font-medium text-muted">{t(`groups.${group}`)}</h3>
            <dl className="space-y-1">
              {GROUPS[group].map(([does, ...keys]) => (
                <div key={does} className="flex items-center justify-between gap-4">
                  <dt>{t(`does.${does}`)}</dt>
                  <dd className="flex gap-1 text-soft">
                    {keys.map((key) => (
                      <Kbd key={key}>{key === 'Space' ? t('space') : key}</Kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
});

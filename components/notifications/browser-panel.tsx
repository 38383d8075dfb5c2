'use client';

import { Bell, BellOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Panel } from '@/components/ui/panel';
import { choose, useBrowserChoice } from './browser-choice';

export function BrowserPanel(): ReactNode {
  const t = useTranslations('notifications.browser');
  const chosen = useBrowserChoice();
  const [failed, setFailed] = useState(false);
  const choice = failed ? 'unsupported' : (chosen ?? 'off');
  const Icon = choice === 'on' ? Bell : BellOff;

  async function toggle(): Promise<void> {
    if ((await choose(choice === 'on' ? 'off' : 'on')) !== 'on') return;
    try {
      new Notification(t('on'), { body: t('sample') });
    } catch {
      // A phone's browser grants the permission, and then refuses a notification that comes from a page.
      setFailed(true);
      await choose('off');
    }
  }

  return (
    <Panel title={t('title')}>
      <div className="flex flex-wrap items-center gap-3">
        <Icon aria-hidden className={`size-5 shrink-0 ${choice === 'on' ? 'text-success' : 'text-muted'}`} />
        <div role="status" className="min-w-0 flex-1 basis-56">
          <p className="font-medium">{t(choice)}</p>
          <p className="text-muted">{t(`${choice}How`)}</p>
        </div>
        {(choice === 'on' || choice === 'off') && (
          <Button variant={choice === 'on' ? 'secondary' : 'primary'} disabled={!chosen} onClick={() => void toggle()}>
            {t(choice === 'on' ? 'turnOff' : 'turnOn')}
          </Button>
        )}
      </div>
    </Panel>
  );
}

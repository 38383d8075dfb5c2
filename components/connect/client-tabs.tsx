import { useTranslations } from 'next-intl';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { CopyBlock } from '@/components/ui/copy';
import { CLIENTS, setUpsFor, type Target } from './set-ups';

/** These tabs have no addresses: the token in them exists only in this page's memory. */
export function ClientTabs({ target }: { target: Target }): ReactNode {
  const t = useTranslations('connect');
  const setUps = setUpsFor(target);
  return (
    <Tabs.Root defaultValue={CLIENTS[0]} className="space-y-3">
      <Tabs.List aria-label={t('client')} className="flex flex-wrap gap-1">
        {CLIENTS.map((client) => (
          <Tabs.Trigger
            key={client}
            value={client}
            className="inline-flex h-7 items-center rounded-full border border-transparent px-2.5 text-[13px] font-medium whitespace-nowrap text-soft transition-colors hover:bg-hover data-[state=active]:border-accent-line data-[state=active]:bg-accent-soft data-[state=active]:text-accent"
          >
            {t(`clients.${client}.name`)}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {CLIENTS.map((client) => {
        const { shell, file } = setUps[client];
        return (
          <Tabs.Content key={client} value={client} tabIndex={-1} className="space-y-2.5">
            <p className="text-soft">{t.rich(`clients.${client}.how`, { code: (text) => <code>{text}</code> })}</p>
            {shell && <CopyBlock text={shell} what={t('command')} scrolls />}
            {file && <CopyBlock text={file} what={t('code')} scrolls />}
            {(client === 'claudeCode' || client === 'cursor') && (
              <>
                <p className="text-soft">{t('thenAsk')}</p>
                <CopyBlock text={target.prompt} what={t('promptName')} />
                <p className="text-[13px] text-muted">{t('ownTools')}</p>
              </>
            )}
          </Tabs.Content>
        );
      })}
    </Tabs.Root>
  );
}

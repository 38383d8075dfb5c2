import { ArrowUpDown, Check } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { DropdownMenu as Menu } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { INBOX_SORTS, TIMED_TABS, type InboxView } from '@/lib/kernel/inbox';
import { inboxHref } from './address';

export function SortMenu({ view }: { view: InboxView }): ReactNode {
  const t = useTranslations('inbox.sort');
  const router = useRouter();
  const [open, setOpen] = useState(false);
  return (
    <Menu.Root open={open} onOpenChange={setOpen} modal={false}>
      {/* Radix opens a menu when the pointer goes down, and a shortcut only clicks. */}
      <Menu.Trigger asChild onClick={({ isTrusted }) => isTrusted || setOpen(true)}>
        <Button
          variant="ghost"
          size="sm"
          aria-keyshortcuts="S"
          aria-label={t('label', { order: t(`by.${view.sort}`) })}
          title={`${t('title')} (S)`}
        >
          <ArrowUpDown aria-hidden />
          {t(`by.${view.sort}`)}
        </Button>
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content
          align="start"
          sideOffset={4}
          className="z-50 min-w-44 rounded-lg border border-line-strong bg-surface p-1 shadow-xl outline-none"
        >
          <Menu.RadioGroup value={view.sort}>
            {INBOX_SORTS.filter((sort) => sort !== 'due' || TIMED_TABS.includes(view.tab)).map((sort) => (
              <Menu.RadioItem
                key={sort}
                value={sort}
                onSelect={() => router.push(inboxHref({ ...view, sort }))}
                className="flex h-8 cursor-pointer items-center justify-between rounded-md px-2.5 -outline-offset-2 data-highlighted:bg-hover"
              >
                {t(`by.${sort}`)}
                <Menu.ItemIndicator>
                  <Check aria-hidden className="size-4" />
                </Menu.ItemIndicator>
              </Menu.RadioItem>
            ))}
          </Menu.RadioGroup>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

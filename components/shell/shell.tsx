import { clsx } from 'clsx';
import { Inbox, Menu } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { SearchBox } from '@/components/search/search-box';
import { Button, ButtonLink } from '@/components/ui/button';
import type { Actor } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { Account, type AccountActions } from './account';
import { Logo } from './logo';
import { FoldingNav, NavGroup } from './nav-groups';
import { NavLink } from './nav-link';
import { NAVIGATION, type NavLabel } from './navigation';
import type { Theme } from './themes';

interface ShellProps {
  actor: Actor;
  theme: Theme;
  actions: AccountActions;
  /** Shown at the end of an entry, such as the number of items in the inbox. */
  counts?: Partial<Record<NavLabel, ReactNode>>;
  /** Shown above the account. */
  status?: ReactNode;
  /** Shown above every page. */
  banner?: ReactNode;
  /** Beside every page. The sidebar gives up some of its width for it. */
  beside?: ReactNode;
  /** In place of the button that signs out. */
  leave?: ReactNode;
  children: ReactNode;
}

function Navigation({ actor, counts }: Pick<ShellProps, 'actor' | 'counts'>): ReactNode {
  const t = useTranslations('shell');
  return (
    <FoldingNav label={t('navigation')}>
      {NAVIGATION.map((group, index) => {
        const entries = group.entries.filter(({ needs }) => can(actor, needs));
        if (entries.length === 0) return null;
        const list = (
          <ul key={index} className="space-y-px">
            {entries.map(({ label, href, icon: Icon }) => (
              <li key={href}>
                <NavLink href={href}>
                  <Icon aria-hidden className="size-4 shrink-0 opacity-75" />
                  {t(`nav.${label}`)}
                  <span className="ml-auto text-xs font-semibold tabular-nums">{counts?.[label]}</span>
                </NavLink>
              </li>
            ))}
          </ul>
        );
        return group.label ? (
          <NavGroup key={index} label={t(`nav.${group.label}`)}>
            {list}
          </NavGroup>
        ) : (
          list
        );
      })}
    </FoldingNav>
  );
}

/** The frame of every signed-in page. Only the main area scrolls. */
export function Shell({
  actor,
  theme,
  actions,
  counts,
  status,
  banner,
  beside,
  leave,
  children,
}: ShellProps): ReactNode {
  const t = useTranslations('shell');
  return (
    <div className="flex h-dvh flex-col md:flex-row">
      <a
        href="#main"
        className="fixed top-2 left-2 z-50 rounded-md border bg-surface px-3 py-1.5 not-focus:-translate-y-16"
      >
        {t('skip')}
      </a>
      <header className="flex h-12 shrink-0 items-center justify-between border-b bg-subtle pr-2 pl-4 md:hidden">
        <Link href="/" prefetch={false} className="flex rounded">
          <Logo />
        </Link>
        {counts?.inbox && (
          <ButtonLink href="/inbox" variant="ghost" size="lg" className="ml-auto px-2! tabular-nums">
            <Inbox aria-hidden />
            <span className="sr-only">{t('nav.inbox')}</span>
            {counts.inbox}
          </ButtonLink>
        )}
        <Button variant="ghost" size="lg" className="px-2!" popoverTarget="sidebar">
          <Menu aria-hidden />
          {t('menu')}
        </Button>
      </header>
      {/* On a phone it is a popover, which opens and closes without JavaScript. On a wider screen it is always shown. */}
      <aside
        id="sidebar"
        popover="auto"
        className={clsx(
          'ml-auto h-dvh w-72 shrink-0 flex-col overflow-y-auto bg-subtle text-ink backdrop:bg-scrim open:flex max-md:border-l md:static md:flex md:border-r',
          beside ? 'md:w-48' : 'md:w-56',
        )}
      >
        <Link href="/" prefetch={false} className="mx-4 my-3 flex w-fit rounded">
          <Logo />
        </Link>
        {can(actor, 'browse') && <SearchBox />}
        <Navigation actor={actor} counts={counts} />
        {status && <div className="space-y-2 px-2.5 pb-2.5 empty:hidden">{status}</div>}
        <Account actor={actor} theme={theme} actions={actions} leave={leave} />
      </aside>
      <div className="flex min-h-0 min-w-0 flex-1 flex-col lg:flex-row">
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          {banner}
          {/* The padding keeps whatever takes the focus clear of a bar that sticks to the bottom. */}
          <main
            id="main"
            tabIndex={-1}
            className="@container/main relative min-h-0 flex-1 scroll-pb-24 overflow-y-auto outline-none"
          >
            {children}
          </main>
        </div>
        {beside}
      </div>
    </div>
  );
}

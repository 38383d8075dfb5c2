import { LogOut } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Avatar } from '@/components/ui/avatar';
import { Button } from '@/components/ui/button';
import type { Actor } from '@/lib/kernel/context';
import { LanguageSwitch } from './language-switch';
import { ThemeSwitch } from './theme-switch';
import type { Theme } from './themes';

/** The server actions that the account's buttons call. The layout supplies them. */
export type AccountActions = Record<'chooseLocale' | 'chooseTheme' | 'signOut', (data: FormData) => Promise<void>>;

export function Account({
  actor,
  theme,
  actions,
  leave,
}: {
  actor: Actor;
  theme: Theme;
  actions: AccountActions;
  leave?: ReactNode;
}): ReactNode {
  const t = useTranslations();
  return (
    <div className="space-y-2 border-t p-2.5">
      <div className="flex items-center gap-2 pt-0.5 pl-1.5">
        <Avatar name={actor.name} />
        <div className="min-w-0 flex-1">
          <p title={actor.name} className="truncate text-[13px] leading-4 font-medium">
            {actor.name}
          </p>
          <p className="text-xs text-muted">{t(`roles.name.${actor.role}`)}</p>
        </div>
        <ThemeSwitch theme={theme} action={actions.chooseTheme} />
      </div>
      <div className="flex items-center justify-between">
        <LanguageSwitch action={actions.chooseLocale} />
        {leave ?? (
          <form action={actions.signOut} className="flex">
            <Button type="submit" variant="ghost" size="sm">
              <LogOut aria-hidden />
              {t('shell.signOut')}
            </Button>
          </form>
        )}
      </div>
    </div>
  );
}

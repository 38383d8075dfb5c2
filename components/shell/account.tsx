import { LogOut } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Avatar } from '@/components/ui/avatar';
import { Button } from '@/components/ui/button';
import type { Actor } from '@/lib/kernel/context';
import { LanguageSwitch } from './language-switch';

/** The server actions that the account's buttons call. The layout supplies them. */
export type AccountActions = Record<'chooseLocale' | 'signOut', (data: FormData) => Promise<void>>;

export function Account({
  actor,
  actions,
  leave,
}: {
  actor: Actor;
  actions: AccountActions;
  leave?: ReactNode;
}): ReactNode {
  const t = useTranslations();
  return (
    <div className="space-y-2 border-t p-2.5">
      <div className="flex items-center gap-2.5 px-1.5 pt-0.5">
        <Avatar name={actor.name} />
        <div className="min-w-0">
          <p title={actor.name} className="truncate text-[13px] leading-4 font-medium">
            {actor.name}
          </p>
          <p className="text-xs text-muted">{t(`roles.name.${actor.role}`)}</p>
        </div>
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

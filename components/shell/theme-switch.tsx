import { Monitor, Moon, Sun } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { THEMES, type Theme } from './themes';

const ICONS = { system: Monitor, light: Sun, dark: Moon };

export function ThemeSwitch({ theme, action }: { theme: Theme; action: (data: FormData) => Promise<void> }): ReactNode {
  const t = useTranslations('shell.theme');
  return (
    <form action={action} aria-label={t('label')} className="flex shrink-0 rounded-md bg-hover">
      {THEMES.map((each) => {
        const Icon = ICONS[each];
        return (
          <button
            key={each}
            name="theme"
            value={each}
            title={t(each)}
            aria-label={t(each)}
            aria-pressed={each === theme}
            className="grid size-7 place-items-center rounded-md border border-transparent text-muted hover:text-ink aria-pressed:border-control aria-pressed:bg-surface aria-pressed:text-ink md:size-6"
          >
            <Icon aria-hidden className="size-3.5" />
          </button>
        );
      })}
    </form>
  );
}

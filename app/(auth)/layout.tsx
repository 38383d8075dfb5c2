import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { viewerTheme } from '@/app/_server/theme';
import { chooseLocale, chooseTheme } from '@/app/actions';
import { LanguageSwitch } from '@/components/shell/language-switch';
import { Logo } from '@/components/shell/logo';
import { ThemeSwitch } from '@/components/shell/theme-switch';

export default async function AuthLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const t = await getTranslations('auth');
  return (
    <div className="min-h-dvh bg-subtle px-4 pt-6 pb-10 sm:pt-[13vh]">
      <div className="mx-auto max-w-[26rem] space-y-5">
        <header className="flex flex-wrap items-center justify-between gap-y-2 pl-1">
          <Logo />
          <div className="flex items-center gap-1">
            <LanguageSwitch action={chooseLocale} />
            <ThemeSwitch theme={await viewerTheme()} action={chooseTheme} />
          </div>
        </header>
        <main>{children}</main>
        <footer className="text-center text-xs text-muted">{t('tagline')}</footer>
      </div>
    </div>
  );
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { chooseLocale } from '@/app/actions';
import { LanguageSwitch } from '@/components/shell/language-switch';
import { Logo } from '@/components/shell/logo';

export default function AuthLayout({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations('auth');
  return (
    <div className="min-h-dvh bg-subtle px-4 pt-6 pb-10 sm:pt-[13vh]">
      <div className="mx-auto max-w-[26rem] space-y-5">
        <header className="flex items-center justify-between pl-1">
          <Logo />
          <LanguageSwitch action={chooseLocale} />
        </header>
        <main>{children}</main>
        <footer className="text-center text-xs text-muted">{t('tagline')}</footer>
      </div>
    </div>
  );
}

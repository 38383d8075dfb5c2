import { Languages } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { LOCALE_NAMES, LOCALES } from '@/messages/locales';

export function LanguageSwitch({ action }: { action: (data: FormData) => Promise<void> }): ReactNode {
  const t = useTranslations('shell');
  const current = useLocale();
  return (
    <form action={action} aria-label={t('language')} className="flex">
      {LOCALES.filter((locale) => locale !== current).map((locale) => (
        <Button key={locale} type="submit" name="locale" value={locale} lang={locale} variant="ghost" size="sm">
          <Languages aria-hidden />
          {LOCALE_NAMES[locale]}
        </Button>
      ))}
    </form>
  );
}

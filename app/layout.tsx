import type { Metadata } from 'next';
import { getLocale, getNow } from 'next-intl/server';
import type { ReactNode } from 'react';
import { Words } from '@/components/shell/words/words';
import { viewerTheme } from './_server/theme';
import './globals.css';

// Every page depends on who asks, and the build has no core to ask.
export const dynamic = 'force-dynamic';

export const metadata: Metadata = {
  title: { default: 'Countersign', template: '%s · Countersign' },
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const locale = await getLocale();
  return (
    <html lang={locale} data-theme={await viewerTheme()}>
      <body>
        <Words locale={locale} now={await getNow()}>
          {children}
        </Words>
      </body>
    </html>
  );
}

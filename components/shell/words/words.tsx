'use client';

import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import type { Locale } from '@/messages/locales';

const PROVIDERS = { en: dynamic(() => import('./english')), 'zh-CN': dynamic(() => import('./chinese')) };

/** The catalogue reaches the browser as a script that it keeps. As a prop, it would travel with every page and every action. */
export function Words({ locale, ...props }: { locale: Locale; now: Date; children: ReactNode }): ReactNode {
  const Provider = PROVIDERS[locale];
  return <Provider {...props} />;
}

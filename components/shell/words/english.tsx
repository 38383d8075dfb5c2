import { NextIntlClientProvider } from 'next-intl';
import type { ReactNode } from 'react';
import { messages } from '@/messages/en';

export default function English(props: { now: Date; children: ReactNode }): ReactNode {
  return <NextIntlClientProvider locale="en" messages={messages} timeZone="UTC" {...props} />;
}

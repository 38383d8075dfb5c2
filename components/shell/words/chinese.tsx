import { NextIntlClientProvider } from 'next-intl';
import type { ReactNode } from 'react';
import { messages } from '@/messages/zh-CN';

export default function Chinese(props: { now: Date; children: ReactNode }): ReactNode {
  return <NextIntlClientProvider locale="zh-CN" messages={messages} timeZone="UTC" {...props} />;
}

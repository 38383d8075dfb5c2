import 'server-only';
import { getRequestConfig } from 'next-intl/server';
import { messages as english } from '@/messages/en';
import { messages as chinese } from '@/messages/zh-CN';
import { viewerLocale } from './locale';

const CATALOGUES = { en: english, 'zh-CN': chinese };

export default getRequestConfig(async () => {
  const locale = await viewerLocale();
  // The server cannot know the viewer's zone. <Time> changes to it in the browser.
  return { locale, messages: CATALOGUES[locale], timeZone: 'UTC', now: new Date() };
});

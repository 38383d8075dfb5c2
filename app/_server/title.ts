import 'server-only';
import type { Metadata } from 'next';
import type { MessageKeys, Messages, NestedKeyOf } from 'next-intl';
import { getTranslations } from 'next-intl/server';
import type { NavLabel } from '@/components/shell/navigation';

/** A page's `generateMetadata`, from the message that names it. */
export function titledBy(key: MessageKeys<Messages, NestedKeyOf<Messages>>): () => Promise<Metadata> {
  return async () => ({ title: (await getTranslations())(key) });
}

/** The same, for a page that is named after its entry in the sidebar. */
export function titled(label: NavLabel): () => Promise<Metadata> {
  return titledBy(`shell.nav.${label}`);
}

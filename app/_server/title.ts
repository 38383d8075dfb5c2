import 'server-only';
import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { NavLabel } from '@/components/shell/navigation';

/** A page's `generateMetadata`, for one that is named after its entry in the sidebar. */
export function titled(label: NavLabel): () => Promise<Metadata> {
  return async () => ({ title: (await getTranslations('shell.nav'))(label) });
}

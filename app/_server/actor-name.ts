import { getTranslations } from 'next-intl/server';
import { actorName } from '@/components/text/actor-name';

/** `useActorName` for a page, which is async and so can use no hook. */
export async function getActorName(): Promise<(name: string) => string> {
  const t = await getTranslations('words');
  return (name) => actorName(t, name);
}

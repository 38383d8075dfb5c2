import { usePathname, useSearchParams } from 'next/navigation';

/** The card or session log that is on the screen. The address says it, so the product's own pages need not know of the lab. */
export function useIdOnShow(): string | undefined {
  const path = usePathname();
  const item = useSearchParams().get('item') ?? undefined;
  return path === '/inbox' ? item : /^\/(?:actions|sessions)\/(\w+)$/.exec(path)?.[1];
}

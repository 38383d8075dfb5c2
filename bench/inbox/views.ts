import { INBOX_SORTS } from '@/lib/kernel/inbox';

const WARM_UPS = 10;
const VISITS = 10;

/** Among the filters are one that nothing matches, and pairs that no one index covers. The last gives the sidebar's count. */
const ADDRESSES = [
  ...INBOX_SORTS.map((sort) => `/inbox?sort=${sort}`),
  '/inbox?risk=medium',
  '/inbox?agent=agent-3',
  '/inbox?tool=write_result',
  '/inbox?category=billing',
  '/inbox?within=24h',
  '/inbox?tool=write_result&sort=category',
  '/inbox?agent=agent-3&category=returns&sort=due',
  '/inbox?risk=high&sort=agent',
  '/inbox?tab=stopped',
  '/inbox?tab=lapsed',
  '/live?after=-1',
];

/** Each view to its last byte, in milliseconds. */
export async function timeViews(url: string, cookie: string): Promise<Map<string, number[]>> {
  async function visit(address: string): Promise<number> {
    const startedAt = performance.now();
    const response = await fetch(url + address, { headers: { cookie }, redirect: 'manual' });
    const body = await response.text();
    if (!response.ok || !/<h1|"counts"/.test(body))
      throw new Error(`${address} answered ${response.status}, and not with its page.`);
    return performance.now() - startedAt;
  }
  const times = new Map(ADDRESSES.map((address) => [address, [] as number[]]));
  for (let count = 0; count < WARM_UPS; count++) await visit('/inbox');
  for (const address of ADDRESSES) await visit(address);
  for (let count = 0; count < VISITS; count++) for (const [address, each] of times) each.push(await visit(address));
  return times;
}

import 'server-only';
import { headers } from 'next/headers';
import { ADDRESS_HEADER, bridge } from '@/lib/bridge';
import { sameSitePath } from './same-site-path';

/** The path and query of the page that this request is for. */
export async function currentPath(): Promise<string> {
  return sameSitePath((await headers()).get(ADDRESS_HEADER));
}

/** The server itself speaks plain HTTP, so only a proxy or the browser can tell. */
export async function isHttps(): Promise<boolean> {
  const sent = await headers();
  return (sent.get('origin') ?? sent.get('x-forwarded-proto') ?? '').startsWith('https');
}

/** The origin to put in links and examples that leave the page. */
export async function siteOrigin(): Promise<string> {
  // lib/http/pages.ts sets this to the host that the browser asked for, also when Next fetches a page from itself.
  const host = (await headers()).get('x-forwarded-host');
  return bridge().publicUrl ?? `${(await isHttps()) ? 'https' : 'http'}://${host}`;
}

/** True in a server action that the browser posted by itself, without JavaScript. */
export async function isPlainPost(): Promise<boolean> {
  return !(await headers()).has('next-action');
}

import 'server-only';
import { cookies } from 'next/headers';
import { isHttps } from './request';

/** The longest that browsers keep a cookie. A page cannot renew one, so the server's own record decides when it ends. */
const LONGEST_SECONDS = 400 * 24 * 60 * 60;

export async function keepCookie({ name, value }: { name: string; value: string }): Promise<void> {
  // A browser drops a Secure cookie that arrives over plain HTTP, as it does on a classroom's network.
  const secure = await isHttps();
  (await cookies()).set(name, value, { httpOnly: true, sameSite: 'lax', secure, path: '/', maxAge: LONGEST_SECONDS });
}

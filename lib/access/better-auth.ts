import { drizzleAdapter } from 'better-auth/adapters/drizzle';
import { isAPIError } from 'better-auth/api';
import { parseSetCookieHeader } from 'better-auth/cookies';
import { betterAuth } from 'better-auth/minimal';
import type { Core } from '@/lib/kernel/context';
import { installationSecret } from '@/lib/kernel/installation-secret';
import { LIMITS } from '@/lib/kernel/limits';

export interface SessionCookie {
  name: string;
  value: string;
}

/** All that is used of better-auth. Its HTTP handler is not mounted, so there is no other way to it. */
export interface Auth {
  cookieName: string;
  hashPassword(password: string): Promise<string>;
  /** Starts a browser session, if the password is that account's. */
  signIn(email: string, password: string): Promise<SessionCookie | undefined>;
  /** Whose browser session the cookies hold. Asking renews it. */
  userIdOf(cookieHeader: string): Promise<string | undefined>;
  signOut(cookieHeader: string): Promise<void>;
}

const DAY_SECONDS = 24 * 60 * 60;

export async function createAuth({ store, dataDir, logger }: Core): Promise<Auth> {
  const { db, t } = store.autocommit;
  const auth = betterAuth({
    // It goes only into links and redirects, and none of those are used.
    baseURL: 'http://localhost',
    secret: installationSecret(dataDir, 'browser sessions').toString('hex'),
    database: drizzleAdapter(db, {
      provider: 'sqlite',
      schema: {
        user: t.authUsers,
        session: t.authSessions,
        account: t.authAccounts,
        verification: t.authVerifications,
      },
      // The store has one writer, whose transactions belong to its queue.
      transaction: false,
    }),
    // An account is made only with a one-time link, in the transaction that uses the link up.
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: LIMITS.passwordChars },
    session: { expiresIn: 14 * DAY_SECONDS, updateAge: DAY_SECONDS },
    advanced: {
      // Cookies ignore the port, so two installations on one host need different names.
      cookiePrefix: `countersign-${installationSecret(dataDir, 'cookie name').toString('hex', 0, 4)}`,
      // The page that sets the cookie adds Secure, because only it knows whether the request came over HTTPS.
      useSecureCookies: false,
    },
    telemetry: { enabled: false },
    // The details are left out: a failed query's hold its parameters, and so a session's token.
    logger: { level: 'error', log: (_level, message) => logger.error({ from: 'better-auth' }, String(message)) },
  });
  const { authCookies, password: passwords } = await auth.$context;
  const cookieName = authCookies.sessionToken.name;

  return {
    cookieName,
    hashPassword: passwords.hash,
    async signIn(email, password) {
      try {
        const { headers } = await auth.api.signInEmail({ body: { email, password }, returnHeaders: true });
        const value = parseSetCookieHeader(headers.get('set-cookie') ?? '').get(cookieName)?.value;
        if (!value) throw new Error(`better-auth signed someone in without setting ${cookieName}.`);
        return { name: cookieName, value };
      } catch (error) {
        if (isAPIError(error) && error.statusCode < 500) return undefined;
        throw error;
      }
    },
    async userIdOf(cookie) {
      return (await auth.api.getSession({ headers: new Headers({ cookie }) }))?.user.id;
    },
    async signOut(cookie) {
      await auth.api.signOut({ headers: new Headers({ cookie }) });
    },
  };
}

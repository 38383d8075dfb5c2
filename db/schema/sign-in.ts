import type { Kit } from './kit';

/** better-auth's own four tables, with the fields that it expects. */
export function signInTables({ table, index, uniqueIndex, text, date, flag }: Kit) {
  const common = () => ({
    id: text('id').primaryKey(),
    createdAt: date('created_at').notNull(),
    updatedAt: date('updated_at').notNull(),
  });

  const authUsers = table(
    'auth_users',
    {
      ...common(),
      name: text('name').notNull(),
      email: text('email').notNull(),
      emailVerified: flag('email_verified').notNull(),
      image: text('image'),
    },
    (t) => [uniqueIndex('auth_users_email').on(t.email)],
  );

  const userId = () =>
    text('user_id')
      .notNull()
      .references(() => authUsers.id, { onDelete: 'cascade' });

  const authSessions = table(
    'auth_sessions',
    {
      ...common(),
      userId: userId(),
      token: text('token').notNull(),
      expiresAt: date('expires_at').notNull(),
      ipAddress: text('ip_address'),
      userAgent: text('user_agent'),
    },
    (t) => [uniqueIndex('auth_sessions_token').on(t.token), index('auth_sessions_user').on(t.userId)],
  );

  const authAccounts = table(
    'auth_accounts',
    {
      ...common(),
      userId: userId(),
      accountId: text('account_id').notNull(),
      providerId: text('provider_id').notNull(),
      password: text('password'),
      accessToken: text('access_token'),
      refreshToken: text('refresh_token'),
      idToken: text('id_token'),
      accessTokenExpiresAt: date('access_token_expires_at'),
      refreshTokenExpiresAt: date('refresh_token_expires_at'),
      scope: text('scope'),
    },
    (t) => [index('auth_accounts_user').on(t.userId)],
  );

  const authVerifications = table('auth_verifications', {
    ...common(),
    identifier: text('identifier').notNull(),
    value: text('value').notNull(),
    expiresAt: date('expires_at').notNull(),
  });

  return { authUsers, authSessions, authAccounts, authVerifications };
}

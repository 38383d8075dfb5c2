import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { installationSecret } from '@/lib/kernel/installation-secret';

/** An address counts as a secret, since Slack's, and many another, is all that it takes to post. */
export interface Credentials {
  url: string;
  secret?: string;
  /** The secret before the last rotation, which goes on signing for a while. */
  earlier?: { secret: string; until: number };
}

const CIPHER = 'aes-256-gcm';
const SECRET_PREFIX = 'whsec_';

export function newSigningSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64');
}

/** The key is not in the database, so a copy of the database alone gives nothing away. */
export function seal(dataDir: string, credentials: Credentials): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, installationSecret(dataDir, 'webhooks'), nonce);
  const hidden = Buffer.concat([cipher.update(JSON.stringify(credentials)), cipher.final()]);
  return [nonce, hidden, cipher.getAuthTag()].map((part) => part.toString('base64')).join('.');
}

/** `undefined` if the installation's key is not the one that sealed it. */
export function unseal(dataDir: string, sealed: string): Credentials | undefined {
  const [nonce, hidden, tag] = sealed.split('.').map((part) => Buffer.from(part, 'base64')) as [Buffer, Buffer, Buffer];
  const key = installationSecret(dataDir, 'webhooks');
  try {
    const decipher = createDecipheriv(CIPHER, key, nonce).setAuthTag(tag);
    return JSON.parse(Buffer.concat([decipher.update(hidden), decipher.final()]).toString()) as Credentials;
  } catch {
    return undefined;
  }
}

/** The three headers of Standard Webhooks. There are none without a secret. */
export function signatureHeaders(
  { secret, earlier }: Credentials,
  { id, body, now }: { id: string; body: string; now: number },
): Record<string, string> {
  if (!secret) return {};
  const timestamp = String(Math.floor(now / 1000));
  const signatures = [secret, ...(earlier && now < earlier.until ? [earlier.secret] : [])].map((each) => {
    const key = Buffer.from(each.slice(SECRET_PREFIX.length), 'base64');
    return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
  });
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signatures.join(' ') };
}

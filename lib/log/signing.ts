import { createPrivateKey, createPublicKey, sign, verify, type KeyObject } from 'node:crypto';
import { z } from 'zod';
import { canonicalJson } from '@/lib/kernel/digest';
import { installationSecret } from '@/lib/kernel/installation-secret';

/** `publicKey` is the raw Ed25519 key, and `signature` covers the RFC 8785 form of every other member. Both are base64url. */
export const signedFields = { publicKey: z.string(), signature: z.string() };

export interface Signed {
  publicKey: string;
  signature: string;
}

/** The DER bytes that come before a 32-byte Ed25519 seed in PKCS #8 (RFC 8410). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

/** Parsing a key takes far longer than signing with it. The seed is read each time, since a restore can change it. */
let parsed: { seed: Buffer; key: KeyObject } | undefined;

function privateKeyOf(dataDir: string): KeyObject {
  const seed = installationSecret(dataDir, 'signing');
  if (!parsed?.seed.equals(seed))
    parsed = {
      seed,
      key: createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' }),
    };
  return parsed.key;
}

function rawPublicKey(privateKey: KeyObject): string {
  return createPublicKey(privateKey).export({ format: 'jwk' }).x ?? '';
}

export function publicKeyOf(dataDir: string): string {
  return rawPublicKey(privateKeyOf(dataDir));
}

/** Each kind of document says what it is in a `type` member, so that one signature can never pass for another's. */
export function signDocument<Document extends { type: string }>(
  dataDir: string,
  document: Document,
): Document & Signed {
  const privateKey = privateKeyOf(dataDir);
  const covered = { ...document, publicKey: rawPublicKey(privateKey) };
  return { ...covered, signature: sign(null, Buffer.from(canonicalJson(covered)), privateKey).toString('base64url') };
}

/** Whether the key that the document carries signed it. Whose key that is, the caller must know by other means. */
export function hasValidSignature({ signature, ...covered }: Signed): boolean {
  try {
    const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: covered.publicKey }, format: 'jwk' });
    const bytes = Buffer.from(signature, 'base64url');
    // Decoding forgives stray characters, and a signature has one spelling.
    return bytes.toString('base64url') === signature && verify(null, Buffer.from(canonicalJson(covered)), key, bytes);
  } catch {
    return false;
  }
}

import { createPrivateKey, createPublicKey, sign, verify, type KeyObject } from 'node:crypto';
import { z } from 'zod';
import { DEFAULT_WORKSPACE } from '@/lib/kernel/context';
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
const parsed = new Map<string, { seed: Buffer; key: KeyObject }>();

/** A learner chooses every name and word in their record, so nothing of theirs may carry the main record's signature. */
function privateKeyOf(dataDir: string, workspaceId: string): KeyObject {
  const purpose = workspaceId === DEFAULT_WORKSPACE ? 'signing' : 'lab signing';
  const seed = installationSecret(dataDir, purpose);
  const known = parsed.get(purpose);
  if (known?.seed.equals(seed)) return known.key;
  const key = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' });
  parsed.set(purpose, { seed, key });
  return key;
}

function rawPublicKey(privateKey: KeyObject): string {
  return createPublicKey(privateKey).export({ format: 'jwk' }).x ?? '';
}

export function publicKeyOf(dataDir: string, workspaceId: string = DEFAULT_WORKSPACE): string {
  return rawPublicKey(privateKeyOf(dataDir, workspaceId));
}

/** Each kind of document says what it is in a `type` member, so that one signature can never pass for another's. */
export function signDocument<Document extends { type: string; workspace: string }>(
  dataDir: string,
  document: Document,
): Document & Signed {
  const privateKey = privateKeyOf(dataDir, document.workspace);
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

const SHORT_DIGEST_CHARS = 12;

/** Enough of a digest for a person to tell it from another. */
export function shortDigest(digest: string): string {
  return digest.slice(0, SHORT_DIGEST_CHARS);
}

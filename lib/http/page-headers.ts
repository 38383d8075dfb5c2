/** Only scripts that carry this answer's nonce run, and those that they load. */
export function contentSecurityPolicy(nonce: string, { dev }: { dev: boolean }): string {
  return [
    "default-src 'self'",
    // React's development build rebuilds stack traces with eval.
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ''}`,
    // Charts and dialogs set styles on their elements.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

export function pageHeaders(publicUrl: URL | undefined): Map<string, string> {
  const overHttps = {
    'strict-transport-security': 'max-age=31536000',
    'cross-origin-opener-policy': 'same-origin',
  };
  return new Map(
    Object.entries({
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      // One-time links carry their secret in the address.
      'referrer-policy': 'same-origin',
      'cross-origin-resource-policy': 'same-origin',
      'permissions-policy': 'camera=(), microphone=(), geolocation=(), payment=(), usb=()',
      ...(publicUrl?.protocol === 'https:' && overHttps),
    }),
  );
}

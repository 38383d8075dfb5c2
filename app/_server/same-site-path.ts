const THIS_SITE = 'http://this-site.invalid';

/** An address that is safe to send a browser to: a path on this site, else the start page. */
export function sameSitePath(address: unknown): string {
  const url = typeof address === 'string' && address.startsWith('/') ? URL.parse(address, THIS_SITE) : null;
  // "/.//host" stays on this site as it is parsed, and leaves it once its dots have been resolved.
  if (url?.origin !== THIS_SITE || url.pathname.startsWith('//')) return '/';
  // Next's own marker on requests for part of a page.
  url.searchParams.delete('_rsc');
  return url.pathname + url.search;
}

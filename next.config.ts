// An installed package has this file without the build's dependencies, so it imports only types.
import type { NextConfig } from 'next';

const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  // Next hydrates through inline scripts, and React's development build rebuilds stack traces with eval.
  `script-src 'self' 'unsafe-inline'${process.env.NODE_ENV === 'development' ? " 'unsafe-eval'" : ''}`,
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

const config: NextConfig = {
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  images: { unoptimized: true },
  // “npm run typecheck” does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  turbopack: {
    // Left to guess, Next takes the highest folder above this one that has a lockfile.
    root: import.meta.dirname,
    // This is all that next-intl's plugin would do here.
    resolveAlias: { 'next-intl/config': './app/_server/intl.ts' },
  },
  experimental: {
    agentUpgrade: false,
    authInterrupts: true,
    // Room for an upload. lib/http/server.ts holds every other page to less.
    serverActions: { bodySizeLimit: '52mb' },
  },
  // A browser asks for this by name when it shows something that is not a page, such as an answer of the API.
  rewrites: async () => [{ source: '/favicon.ico', destination: '/icon.svg' }],
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'Content-Security-Policy', value: CONTENT_SECURITY_POLICY },
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'X-Frame-Options', value: 'DENY' },
        // One-time links carry their secret in the address.
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
  ],
};

export default config;

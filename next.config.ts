// An installed package has this file without the build's dependencies, so it imports only types.
import type { NextConfig } from 'next';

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
};

export default config;

import { defineConfig } from 'vitest/config';

const ON_SQLITE = {
  include: ['{app,components,db,lib,messages,test}/**/*.test.{ts,tsx}'],
  exclude: ['**/*.postgres.test.ts'],
};
/** The same tests of the core, and those of this engine alone. */
const ON_POSTGRES = {
  include: ['{db,e2e,lib}/**/*.test.ts'],
  // Loading the core anew for each file would double the time, and none of these replaces a module.
  isolate: false,
  globalSetup: 'test/postgres/set-up.ts',
};

export default defineConfig(({ mode }) => ({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    ...(mode === 'postgres' ? ON_POSTGRES : ON_SQLITE),
    // Commits are really synced to disk, which a busy machine can make slow.
    testTimeout: mode === 'postgres' ? 120_000 : 30_000,
    hookTimeout: 30_000,
  },
}));

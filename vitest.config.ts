import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{app,components,db,lib,messages,test}/**/*.test.{ts,tsx}'],
    // Commits are really synced to disk, which a busy machine can make slow.
    testTimeout: 30_000,
    hookTimeout: 30_000,
  },
});

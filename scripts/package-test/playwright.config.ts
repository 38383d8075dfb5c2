import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

export default defineConfig(base, {
  testDir: '.',
  // An install from git fetches the development dependencies too, and builds.
  timeout: 20 * 60_000,
  workers: 2,
  use: { actionTimeout: 30_000, navigationTimeout: 30_000 },
});

import { test as base } from '@playwright/test';
import { install } from './installation';

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async installation({}, provide) {
    const installation = await install();
    await provide(installation);
    await installation.stop();
    installation.remove();
  },
});

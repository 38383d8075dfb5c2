import { defineConfig } from 'drizzle-kit';

export default defineConfig({
  dialect: 'sqlite',
  schema: './db/sqlite/for-drizzle-kit.cjs',
  out: './db/migrations/sqlite',
});

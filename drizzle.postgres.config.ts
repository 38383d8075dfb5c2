import { defineConfig } from 'drizzle-kit';

export default defineConfig({
  dialect: 'postgresql',
  schema: './db/postgres/for-drizzle-kit.cjs',
  out: './db/migrations/postgres',
});

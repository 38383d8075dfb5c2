import next from 'eslint-config-next/core-web-vitals';
import { defineConfig, globalIgnores } from 'eslint/config';
import js from '@eslint/js';
import typescript from 'typescript-eslint';
import { layering } from './scripts/lint/layering.mjs';
import { onePathToEffect } from './scripts/lint/one-path-to-effect.mjs';

const TESTS = ['**/*.test.{ts,tsx}', 'test/**', 'e2e/**', 'scripts/package-test/**'];
const LAYERED = ['{app,components,lib,db}/**/*.{ts,tsx}'];

export default defineConfig(
  globalIgnores(['.next', '**/dist', 'countersign-data', 'test-results', 'playwright-report', 'next-env.d.ts']),
  { linterOptions: { reportUnusedDisableDirectives: 'error' } },
  js.configs.recommended,
  next,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      // Finding control characters in text from outside is part of the job.
      'no-control-regex': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    // The files that tsconfig.json covers.
    files: ['**/*.{ts,tsx}'],
    ignores: [...TESTS, 'bench/peer/**'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/only-throw-error': 'error',
      // Without the await, a rejection passes by the `catch` and the `finally` runs too early.
      '@typescript-eslint/return-await': ['error', 'error-handling-correctness-only'],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    // drizzle infers each table's type from its columns; writing it out would repeat the schema.
    files: ['db/schema/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  {
    files: ['**/*.cjs'],
    languageOptions: { sourceType: 'commonjs', globals: { console: 'readonly', process: 'readonly' } },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: LAYERED,
    ignores: TESTS,
    plugins: { countersign: { rules: { layering, 'one-path-to-effect': onePathToEffect } } },
    rules: { 'countersign/layering': 'error', 'countersign/one-path-to-effect': 'error' },
  },
);

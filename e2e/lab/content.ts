import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createTranslator } from 'use-intl/core';

// Playwright loads modules as Node does, which takes no JSON import without an attribute.
const ROOT = join(import.meta.dirname, '../..');
const read = (path: string) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));

export const SCENARIOS = read('course/scenarios.json');
export const QUEUE = SCENARIOS.queue;

export function contentIn(locale: 'en' | 'zh-CN') {
  const pages = readdirSync(join(ROOT, 'messages', locale, 'pages')).map((file) => `pages/${file}`);
  const messages = Object.fromEntries(
    [...pages, 'register.json'].map((file) => [basename(file, '.json'), read(`messages/${locale}/${file}`)]),
  );
  return {
    t: createTranslator({ locale, messages }) as (key: string, values?: object) => string,
    lessons: read(`course/${locale}.json`).lessons,
  };
}

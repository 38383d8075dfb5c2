import { Hono } from 'hono';
import type { Core } from '@/lib/kernel/context';

export const API_ROOT = '/api/v1';

export function createApi(_core: Core, _stopping: AbortSignal): Hono {
  return new Hono().basePath(API_ROOT).get('/health', (c) => c.json({ status: 'ok' }));
}

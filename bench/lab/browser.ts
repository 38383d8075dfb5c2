import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@/lib/kernel/package-root';

export type Fields = Record<string, string | string[]>;

/** The requests that a browser makes, without the cost of one. */
export interface Browser {
  page(path: string): Promise<string>;
  json<T>(path: string, signal?: AbortSignal): Promise<T>;
  /** Calls a server action from a page, and answers where it leads if that is another page. */
  act(path: string, name: string, ...args: unknown[]): Promise<string | undefined>;
  submit(path: string, name: string, fields?: Fields): Promise<string | undefined>;
}

interface Manifest {
  node: Record<string, { exportedName: string; workers: object }>;
}

const { encodeReply } = createRequire(import.meta.url)('next/dist/compiled/react-server-dom-turbopack/client.edge') as {
  encodeReply(args: unknown[]): Promise<string | FormData>;
};

let manifest: Manifest | undefined;

function actionId(name: string): string {
  manifest ??= JSON.parse(
    readFileSync(join(PACKAGE_ROOT, '.next/server/server-reference-manifest.json'), 'utf8'),
  ) as Manifest;
  const [id] = Object.entries(manifest.node).find(([, { exportedName }]) => exportedName === name) ?? [];
  if (!id) throw new Error(`The build has no server action ${name}.`);
  return id;
}

export function openBrowser(url: string): Browser {
  let cookie = '';

  async function send(path: string, init?: RequestInit): Promise<Response> {
    const response = await fetch(url + path, { ...init, redirect: 'manual', headers: { cookie, ...init?.headers } });
    cookie = response.headers.getSetCookie()[0]?.split(';')[0] ?? cookie;
    if (!response.ok && !response.headers.has('x-action-redirect'))
      throw new Error(`${path} answered ${response.status}.`);
    return response;
  }

  async function act(path: string, name: string, ...args: unknown[]): Promise<string | undefined> {
    const response = await send(path, {
      method: 'POST',
      headers: { 'next-action': actionId(name), origin: url },
      body: await encodeReply(args),
    });
    const refusal = /"problem":\{.{0,400}/.exec(await response.text());
    if (refusal) throw new Error(`${name} was refused: ${refusal[0]}`);
    return response.headers.get('x-action-redirect')?.split(';')[0];
  }

  return {
    act,
    page: async (path) => (await send(path)).text(),
    json: async <T>(path: string, signal?: AbortSignal) => (await (await send(path, { signal })).json()) as T,
    submit(path, name, fields = {}) {
      const form = new FormData();
      for (const [field, values] of Object.entries(fields))
        for (const value of [values].flat()) form.append(field, value);
      return act(path, name, {}, form);
    },
  };
}

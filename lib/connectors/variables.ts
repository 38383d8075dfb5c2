import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Finding } from '@/lib/kernel/phrase';
import type { Entry } from './file-schema';

const VARIABLE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

/** Settings that so many programs take, and are so plainly no secret, that masking them would only spoil results. */
const PUBLIC = /^(HOME|PATH|USER|LANG|LC_\w+|TZ|NODE_ENV|LOG_LEVEL|accept(-\w+)?|content-type|user-agent)$/i;

const NAMED_AS_SECRET = /key|token|secret|pass|pwd|auth|credential|cookie/i;
/** Such as `production` or `issues,repos`. Masking one would take that word out of every result. */
const PLAIN_WORDS = /^[a-z]{1,15}(,[a-z]{1,15})*$/;

export interface Credential {
  value: string;
  /** Its name says that it is one. Any other value is only masked in case it is. */
  certain: boolean;
}

export interface Filled {
  entry: Entry;
  /** The variables and headers that it is given, by name. */
  names: string[];
  credentials: Credential[];
  /** Why it cannot be started as it stands. */
  fault?: Finding;
}

function faultInRemote({ url, headers }: { url: string; headers: Record<string, string> }): Finding | undefined {
  const address = URL.parse(url);
  if (!address || !/^https?:$/.test(address.protocol) || address.username || address.password)
    return { id: 'connector.badUrl' };
  const bad = Object.entries(headers).find(
    ([name, value]) => !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[^\t\x20-\x7e]/.test(value.trim()),
  );
  return bad && { id: 'connector.badHeader', values: { header: bad[0] } };
}

/** Fills each `${NAME}` from the environment, and notes every value that may be a credential. */
export function fillEntry(given: Entry, environment: NodeJS.ProcessEnv): Filled {
  const names = new Set<string>();
  const missing = new Set<string>();
  const credentials: Credential[] = [];

  function note(name: string, value: string): void {
    const certain = NAMED_AS_SECRET.test(name);
    // A folder that a server is to work in comes back in its every answer, and the agent needs to read it.
    const isPlain =
      PUBLIC.test(name) || (!certain && PLAIN_WORDS.test(value)) || (isAbsolute(value) && existsSync(value));
    if (!isPlain && !given.public.includes(name)) credentials.push({ value, certain });
  }
  const fill = (template: string): string =>
    template.replace(VARIABLE, (_, name: string, fallback?: string) => {
      const value = environment[name] || fallback;
      names.add(name);
      if (value === undefined) missing.add(name);
      else note(name, value);
      return value ?? '';
    });
  const fillEach = (templates: Record<string, string>): Record<string, string> =>
    Object.fromEntries(
      Object.entries(templates).map(([name, template]) => {
        const value = fill(template);
        if (value === template) names.add(name);
        if (value === template || NAMED_AS_SECRET.test(name)) note(name, value);
        return [name, value];
      }),
    );

  const entry: Entry =
    given.kind === 'stdio'
      ? {
          ...given,
          command: fill(given.command),
          args: given.args.map(fill),
          env: fillEach(given.env),
          cwd: given.cwd && fill(given.cwd),
        }
      : { ...given, url: fill(given.url), headers: fillEach(given.headers) };

  let fault = entry.kind === 'stdio' ? undefined : faultInRemote(entry);
  if (missing.size > 0) fault = { id: 'connector.unset', values: { names: [...missing].join(', ') } };
  const query = entry.kind === 'stdio' ? undefined : URL.parse(entry.url)?.searchParams;
  for (const [name, value] of query ?? []) if (NAMED_AS_SECRET.test(name)) note(name, value);
  return { entry, names: [...names], credentials, fault };
}

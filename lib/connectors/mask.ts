import { MASK, maskSecrets } from '@/lib/kernel/secrets';
import type { Json } from '@/lib/kernel/tool';
import type { Credential } from './variables';

/** Anything shorter turns up in ordinary text all the time. */
const LEAST_CHARS = 6;
const LEAST_LINE_CHARS = 16;
const DEEPEST_LEVEL = 100;

export interface Masker {
  text(value: string): string;
  /** Also makes the value fit to be hashed and stored. It throws on one that nests too deep. */
  json(value: unknown): Json;
  /** Whether the text holds a value whose name says that it is a credential. */
  reveals(value: string): boolean;
}

/** A value, and the parts of it that an upstream might echo alone. */
function partsOf(whole: string): string[] {
  const value = whole.trim();
  const [, scheme, token = ''] = /^(Bearer|Basic|Token) +(\S+)$/i.exec(value) ?? [];
  const pair = scheme?.toLowerCase() === 'basic' ? Buffer.from(token, 'base64').toString() : '';
  // Standard error is read a line at a time, and a private key has many.
  const lines = value.split(/\r?\n/).filter((line) => line.length >= LEAST_LINE_CHARS);
  const password = URL.parse(value)?.password ?? '';
  return [value, token, pair, pair.slice(pair.indexOf(':') + 1), password, ...lines].filter(
    (part) => part.length >= LEAST_CHARS && part.isWellFormed(),
  );
}

/** The characters that a value gives inside a longer base64 text, for each of the three places where it can begin. */
function inBase64(bytes: Buffer): string[] {
  return [0, 1, 2].flatMap((lead) => {
    const shifted = Buffer.concat([Buffer.alloc(lead), bytes]);
    const [start, end] = [Math.ceil((lead * 4) / 3), Math.floor((shifted.length * 4) / 3)];
    return (['base64', 'base64url'] as const).map((alphabet) => shifted.toString(alphabet).slice(start, end));
  });
}

function spellingsOf(part: string): string[] {
  const escaped = JSON.stringify(part).slice(1, -1);
  const bytes = Buffer.from(part);
  return [
    part,
    escaped,
    escaped.replaceAll('/', '\\/'),
    encodeURIComponent(part),
    new URLSearchParams({ '': part }).toString().slice(1),
    bytes.toString('hex'),
    bytes.toString('base64'),
    ...inBase64(bytes),
  ];
}

/** Longest first, so that a value which holds another goes whole. */
function needlesFor(credentials: Credential[]): string[] {
  const spellings = credentials.flatMap(({ value }) => partsOf(value)).flatMap(spellingsOf);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

/** One masker knows every connector's credentials, since one upstream may be able to read another's. */
export function createMasker(credentials: Credential[]): Masker {
  const needles = needlesFor(credentials);
  const certain = needlesFor(credentials.filter((credential) => credential.certain));

  const known = (value: string): string => needles.reduce((masked, needle) => masked.replaceAll(needle, MASK), value);
  // The scanner's guess at passwords is left out: it would take every `nextPageToken` for one.
  const text = (value: string): string =>
    value.length < LEAST_CHARS ? value.toWellFormed() : maskSecrets(known(value.toWellFormed()), 'password').text;

  function json(whole: unknown): Json {
    // The rows of a long list repeat their names, and many of their values.
    const seen = new Map<string, string>();
    function once(value: string): string {
      const masked = seen.get(value) ?? text(value);
      seen.set(value, masked);
      return masked;
    }
    function walk(value: unknown, level: number): Json {
      if (level > DEEPEST_LEVEL) throw new RangeError('The value nests too deep.');
      if (typeof value === 'string') return once(value);
      if (typeof value === 'number')
        return needles.includes(String(value)) ? MASK : Number.isFinite(value) ? value : null;
      if (typeof value !== 'object' || value === null) return typeof value === 'boolean' ? value : null;
      if (Array.isArray(value)) return value.map((item) => walk(item, level + 1));
      const members = Object.entries(value).filter(([, member]) => member !== undefined);
      return Object.fromEntries(members.map(([name, member]) => [once(name), walk(member, level + 1)]));
    }
    return walk(whole, 0);
  }

  return { text, json, reveals: (value) => certain.some((each) => value.includes(each)) };
}

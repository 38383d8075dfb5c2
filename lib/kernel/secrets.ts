import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';

export const MASK = '[credential removed]';

interface Found {
  kind: string;
  start: number;
  end: number;
}

/**
 * Credentials as they turn up in tickets, which secretlint (made for source code) does not look for.
 * Where a pattern has a group, only the group is the secret. Every repeat is bounded or cannot backtrack.
 */
const PATTERNS: [kind: string, pattern: RegExp][] = [
  ['countersign', /csk_[0-9a-f]{64}/dg],
  ['webhook secret', /whsec_[A-Za-z0-9+/]{32,88}={0,2}/dg],
  ['aws', /(?<![A-Z0-9])(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Z0-9])/dg],
  ['github', /(?:gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{40,255})/dg],
  [
    'api key',
    /(?<![A-Za-z0-9])(?:sk-(?=[\w-]{0,200}[A-Z\d])[\w-]{20,400}|[sr]k_(?:live|test)_\w{16,200}|AIza[\w-]{35})/dg,
  ],
  ['jwt', /(?<![\w-])eyJ[\w-]{8,4000}\.eyJ[\w-]{8,8000}\.[\w-]{8,4000}/dg],
  [
    'bearer token',
    /\b(?:Bearer|Authorization: {0,3}Basic) {1,3}((?=[\w.~+/-]{0,200}[\d=])[\w.~+/-]{16,4000}={0,2})/dgi,
  ],
  [
    'private key',
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----(?:[^-]|-(?!----)){0,20000}(?:-----END [A-Z ]{0,40}-----)?/dg,
  ],
  ['password in a URL', /:\/\/[^\s:/@]{0,256}:([^\s/@]{1,256})@[\w[]/dg],
  [
    'password',
    // The value needs a digit or a symbol inside it, so that "password: forgotten." stays as it is.
    /(?:pass(?:word|wd|phrase|code)|pwd|secret|(?:api|access|secret|private)[ _-]?key|token|密[码碼钥鑰]|口令|令牌)["']?(?: {0,3}[:=：是为為]| is:?) {0,3}["'“]?((?=[!-~]{0,200}?(?:\d|[!@#$%^&*_+=][A-Za-z]))(?!\[credential)[!#-&(-~]{6,400})/dgi,
  ],
];

/**
 * `filter-comments` would let the text switch the scan off. `gcp` reads files. `aws` reports the wrong range,
 * which would leave the end of a key unmasked; the patterns above cover its keys.
 */
const UNUSED_RULES = /-(filter-comments|gcp|aws)$/;

let reported: Found[] = [];

// The rules are driven directly: they are synchronous and cheap, while secretlint's runner costs 0.25 ms a call.
const scanners = rules
  .filter((rule) => !UNUSED_RULES.test(rule.meta.id))
  .map((rule) => {
    const kind = rule.meta.id.replace(/^.*secretlint-rule-/, '');
    const context = {
      createTranslator: () => () => undefined,
      report: ({ range: [start, end] }: { range: [number, number] }) => reported.push({ kind, start, end }),
    };
    return rule.create(context as unknown as SecretLintRuleContext & never, {});
  });

/** Each credential that secretlint knows holds a long unbroken run of ASCII, and most prose holds none. */
const LONG_RUN = /(?<![!-~])[!-~]{16}/;

/** A digest, a UUID or an action's id, which most requests carry. No credential that is known here looks like one. */
const PLAIN_ID = /^(?:[0-9a-f-]+|act_[0-9a-z]{21})$/;

function findSecrets(value: string): Found[] {
  const found: Found[] = [];
  if (PLAIN_ID.test(value)) return found;
  for (const [kind, pattern] of PATTERNS) {
    if (value.search(pattern) === -1) continue;
    for (const match of value.matchAll(pattern)) {
      const range = match.indices?.[1] ?? match.indices?.[0];
      if (range) found.push({ kind, start: range[0], end: range[1] });
    }
  }
  if (!LONG_RUN.test(value)) return found;
  // The rules skip a token that follows a letter, and Chinese puts no space between a word and a token.
  const source = { content: value.replace(/[^\0-\x7f]/g, ' '), filePath: '', ext: '' } as SecretLintSourceCode;
  reported = found;
  for (const scanner of scanners) void scanner.file?.(source);
  return found;
}

/** Replaces each credential, but for those of the kind `except`, and names the kinds that it found. */
export function maskSecrets(value: string, except?: 'password'): { text: string; kinds: string[] } {
  const found = findSecrets(value)
    .filter(({ kind }) => kind !== except)
    .sort((a, b) => a.start - b.start);
  const kinds = new Set<string>();
  let masked = '';
  let position = 0;
  for (const { kind, start, end } of found) {
    if (start >= position) {
      masked += value.slice(position, start) + MASK;
      kinds.add(kind);
    }
    position = Math.max(position, end);
  }
  return { text: masked + value.slice(position), kinds: [...kinds] };
}

/** The first credential in any text or member name of a JSON value, and the field that holds it. */
export function locateSecret(value: unknown, field = ''): { field: string; kind: string } | undefined {
  if (typeof value === 'string') {
    const kind = findSecrets(value)[0]?.kind;
    return kind === undefined ? undefined : { field, kind };
  }
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [name, member] of Object.entries(value)) {
    const found =
      (LONG_RUN.test(name) && locateSecret(name, field)) || locateSecret(member, field ? `${field}.${name}` : name);
    if (found) return found;
  }
  return undefined;
}

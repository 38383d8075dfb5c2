import { parseDocument } from 'yaml';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import { isJsonObject } from '@/lib/kernel/json';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import type { Finding } from '@/lib/kernel/phrase';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { isStorable } from '@/lib/kernel/text';

export interface FrontMatter {
  /** Missing where the file gives none. */
  name?: string;
  description: string;
  /** What `allowed-tools` asks for. It grants nothing. */
  requestedTools: string[];
  warnings: Finding[];
}

type Fields = Record<string, unknown>;

const KNOWN_FIELDS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];
const STRICT_NAME = /^(?=.{1,64}$)[\p{Ll}\p{Lo}\p{N}]+(-[\p{Ll}\p{Lo}\p{N}]+)*$/u;
const STRICT_DESCRIPTION_CHARS = 1_024;
const FENCE = /^---[ \t]*$/;

/** Every value is read as text, so that a name such as `1.10` or `no` stays as it is written. */
function parseFields(yaml: string): Fields | undefined {
  const document = parseDocument(yaml, { schema: 'failsafe', logLevel: 'silent', prettyErrors: false });
  try {
    const fields: unknown = document.errors.length === 0 ? document.toJS() : undefined;
    return isJsonObject(fields) ? fields : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Many published skills are not YAML, mostly for a colon or a bracket in an unquoted value, and their own clients load
 * them. Each field is then read alone, and one that still fails is taken as the text that it is.
 */
function parseFieldByField(yaml: string): Fields {
  const entries = yaml.split(/\n(?=[\w-]+[ \t]*:)/).flatMap((field) => {
    const [, name, value = ''] = /^([\w-]+)[ \t]*:(.*)$/s.exec(field) ?? [];
    const plain = value.trim().replace(/^(["'])(.*)\1$/s, '$2');
    return name ? Object.entries(parseFields(field) ?? { [name]: plain.replace(/\s+/g, ' ') }) : [];
  });
  return Object.fromEntries(entries);
}

/** Splits at spaces and commas, but not within brackets, as in `Bash(gh issue:*)`. */
function splitTools(list: string): string[] {
  const tools = [''];
  let depth = 0;
  for (const character of list) {
    if (character === '(') depth++;
    if (character === ')') depth = Math.max(0, depth - 1);
    if (depth === 0 && /[\s,，、[\]"']/.test(character)) tools.push('');
    else tools[tools.length - 1] += character;
  }
  return tools.filter((tool) => tool !== '' && tool !== '-');
}

/** YAML makes a list of `[a placeholder]`, and a map of `Bash(git: *)` in a list. Both were meant as text. */
function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(', ');
  if (!isJsonObject(value)) return typeof value === 'string' ? value.toWellFormed().trim() : '';
  return Object.entries(value)
    .map(([name, member]) => `${name}: ${textOf(member)}`)
    .join(', ');
}

/** Reads the front matter of a SKILL.md. What breaks a rule of the format and can still be understood is a warning. */
export function readFrontMatter(text: string): Result<FrontMatter> {
  // A byte order mark counts as a space here.
  const [first = '', ...lines] = text.trimStart().split(/\r\n?|\n/);
  const end = lines.findIndex((line) => FENCE.test(line));
  if (!FENCE.test(first) || end < 0) return refuse('invalid_input', 'skillFolder.noFrontMatter');
  const yaml = lines.slice(0, end).join('\n');
  if (yaml.length > LIMITS.skillFrontMatterChars)
    return refuse('too_large', 'skillFolder.frontMatterTooLong', { limit: LIMITS.skillFrontMatterChars });

  const strict = parseFields(yaml);
  const fields = strict ?? parseFieldByField(yaml);
  const description = textOf(fields.description);
  if (description === '') return refuse('invalid_input', 'skillFolder.noDescription');

  const warnings: Finding[] = strict ? [] : [{ id: 'skillFolder.notYaml' }];
  const extra = Object.keys(fields).filter((field) => !KNOWN_FIELDS.includes(field));
  if (extra.length > 0)
    warnings.push({ id: 'skillFolder.extraFields', values: { fields: echo(extra.join(', '), 400) } });
  if (description.length > STRICT_DESCRIPTION_CHARS)
    warnings.push({ id: 'skillFolder.longDescription', values: { limit: STRICT_DESCRIPTION_CHARS } });
  // A misspelt field would otherwise keep what the skill expects from the reviewer.
  const asked = [fields['allowed-tools'], fields.allowed_tools, fields.allowedTools].map(textOf).join(' ');
  return ok({
    name: textOf(fields.name) || undefined,
    description,
    requestedTools: [...new Set(splitTools(asked))],
    warnings,
  });
}

/** The name that a skill goes by: its own, or else its folder's. */
export function chooseName(own?: string, folder?: string): Result<{ name: string; warnings: Finding[] }> {
  const name = (own ?? folder)?.normalize('NFC');
  if (name === undefined) return refuse('invalid_input', 'skillFolder.noName');
  const values = { name: echo(name), folder: echo(folder) };
  const unreadable = /[\t\n\r]/.test(name) || !isStorable(name) || findHiddenCharacters(name).length > 0;
  if (unreadable || name.length > LIMITS.skillNameChars)
    return refuse('invalid_input', 'skillFolder.badName', { name: values.name, limit: LIMITS.skillNameChars });

  const warnings: Finding[] = [];
  if (own === undefined) warnings.push({ id: 'skillFolder.namedByFolder', values });
  else if (folder !== undefined && folder !== name) warnings.push({ id: 'skillFolder.otherFolder', values });
  if (!STRICT_NAME.test(name)) warnings.push({ id: 'skillFolder.looseName', values });
  return ok({ name, warnings });
}

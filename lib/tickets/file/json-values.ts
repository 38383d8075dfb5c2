import { setImmediate } from 'node:timers/promises';
import { Tokenizer, TokenParser, TokenType } from '@streamparser/json';
import { LIMITS } from '@/lib/kernel/limits';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { Json } from '@/lib/kernel/tool';
import { lineAt } from './lines';
import { refuseTooManyRows, type RowProblem } from './row';

const CHUNK_BYTES = 64 * 1024;
/** Starting a parser takes about as long as parsing this much. */
const LINE_COST_CHARS = 100;

/** An id can have more digits than a number holds, so a long one stays as it is written. */
class ExactTokenizer extends Tokenizer {
  protected override parseNumber(written: string): number {
    return (written.length > 15 ? written : Number(written)) as number;
  }
}

/** What the file's values may still take. Each is an object in memory, however few bytes it has in the file. */
interface Allowance {
  containers: number;
}

/** Parses one value after another, letting other work run between chunks. */
async function parseValues(text: string, allowance: Allowance, firstLine = 1): Promise<Result<Json[]>> {
  const bytes = Buffer.from(text);
  const tokenizer = new ExactTokenizer();
  const parser = new TokenParser({ paths: ['$'], separator: '' });
  const values: Json[] = [];
  let [offset, depth] = [0, 0];
  let refusal: Refusal | undefined;

  parser.onValue = ({ value }) => void values.push(value as Json);
  tokenizer.onToken = (token) => {
    ({ offset } = token);
    if (token.token === TokenType.RIGHT_BRACE || token.token === TokenType.RIGHT_BRACKET) depth--;
    if (token.token === TokenType.LEFT_BRACE || token.token === TokenType.LEFT_BRACKET) {
      if (++depth > LIMITS.importNestingLevels)
        refusal ??= refuse('too_large', 'import.tooDeep', { limit: LIMITS.importNestingLevels });
      if (--allowance.containers < 0)
        refusal ??= refuse('too_large', 'import.tooManyValues', { limit: LIMITS.importJsonContainers });
    }
    parser.write(token);
  };

  try {
    for (let start = 0; start < bytes.length && !refusal; start += CHUNK_BYTES) {
      if (start > 0) await setImmediate();
      tokenizer.write(bytes.subarray(start, start + CHUNK_BYTES));
    }
    if (refusal) return refusal;
    tokenizer.end();
    parser.end();
    return ok(values);
  } catch (error) {
    // The parser's own message can quote the file, so only its position is used.
    const position = /absolute position "(\d+)"/.exec((error as Error).message)?.[1] ?? offset;
    const before = bytes.toString('utf8', 0, Number(position));
    return (
      refusal ?? refuse('invalid_input', 'import.notJson', { line: firstLine + lineAt(before, before.length) - 1 })
    );
  }
}

export interface JsonValues {
  /** In JSON Lines, each value has its line. */
  values: { value: Json; line?: number }[];
  problems: RowProblem[];
}

/** The first two lines each start an object, and at least one of them ends it. */
function isJsonLines(lines: string[]): boolean {
  const [first = '', second = ''] = lines.slice(0, 100).flatMap((line) => line.trim() || []);
  if (/\},?$/.test(first)) return first.startsWith('{') && second !== '' && !/^[,\]}]/.test(second);
  return first.startsWith('{') && !/[[{:]$/.test(first) && second.startsWith('{') && second.endsWith('}');
}

/** Reads a JSON document, several in a row, or JSON Lines, in which a damaged line spoils only itself. */
export async function readJsonValues(text: string): Promise<Result<JsonValues>> {
  const allowance = { containers: LIMITS.importJsonContainers };
  const lines = text.split(/\r\n?|\n/, 2 * LIMITS.importRows + 1);
  if (!isJsonLines(lines)) {
    const values = await parseValues(text, allowance);
    return values.ok ? ok({ values: values.value.map((value) => ({ value })), problems: [] }) : values;
  }
  if (lines.length > 2 * LIMITS.importRows) return refuseTooManyRows();

  const read: JsonValues = { values: [], problems: [] };
  let charsSinceTurn = 0;
  for (const [index, written] of lines.entries()) {
    const line = index + 1;
    const values = await parseValues(written.trim().replace(/,$/, ''), allowance, line);
    if (values.ok) for (const value of values.value) read.values.push({ value, line });
    else if (values.problem.code === 'too_large') return values;
    else read.problems.push({ row: line, problem: values.problem });
    if ((charsSinceTurn += written.length + LINE_COST_CHARS) < CHUNK_BYTES) continue;
    charsSinceTurn = 0;
    await setImmediate();
  }
  return ok(read);
}

import type { ASTNode } from '@marcbachmann/cel-js';
import type { JsonObject } from '@/lib/kernel/tool';
import { lengthOf } from './argument-limits';
import { isLikeAny, LOOSE_TESTS, type TextTest } from './forms';
import type { Sense } from './loosen';

// Most rules hold one argument against a fixed text or number. Preparing that once makes them several times quicker than CEL.

/** Answers `undefined` for a value of another type, which is left to CEL. */
type ShortCut = (input: unknown) => boolean | undefined;

const ORDERS = {
  '<': (value: number, bound: number) => value < bound,
  '<=': (value: number, bound: number) => value <= bound,
  '>': (value: number, bound: number) => value > bound,
  '>=': (value: number, bound: number) => value >= bound,
};

/** The name in `input.name`. */
function argumentOf(node: ASTNode): string | undefined {
  return node.op === '.' && node.args[0].op === 'id' && node.args[0].args === 'input' ? node.args[1] : undefined;
}

function textOf(node: ASTNode | undefined): string | undefined {
  return node?.op === 'value' && typeof node.args === 'string' ? node.args : undefined;
}

function numberOf({ op, args }: ASTNode): number | undefined {
  if (op !== 'value') return undefined;
  if (typeof args === 'bigint') return Number.isSafeInteger(Number(args)) ? Number(args) : undefined;
  return typeof args === 'number' ? args : undefined;
}

/** Where a test holds something against fixed text: that something, and the test. */
function textTestIn(node: ASTNode): [ASTNode, TextTest] | undefined {
  if (node.op === '==' || node.op === 'in') {
    const [subject, other] = node.args;
    const texts = (node.op === '==' ? [other] : other.op === 'list' ? other.args : [undefined]).map(textOf);
    return texts.every((text) => text !== undefined) ? [subject, isLikeAny(texts)] : undefined;
  }
  if (node.op !== 'rcall') return undefined;
  const [name, subject, [argument]] = node.args;
  const sought = textOf(argument);
  try {
    const test = sought === undefined ? undefined : LOOSE_TESTS.get(name)?.(sought);
    return test && [subject, test];
  } catch {
    // A broken pattern fails in CEL, on each call.
    return undefined;
  }
}

function againstText(node: ASTNode): ShortCut | undefined {
  const [subject, test] = textTestIn(node) ?? [];
  const argument = subject && argumentOf(subject);
  if (!test || argument === undefined) return undefined;
  return (input) => {
    const value = (input as JsonObject)[argument];
    return typeof value === 'string' ? test(value) : undefined;
  };
}

/** Such as `input.amount > 100`, or `input.note.size() > 100`. */
function againstNumber(node: ASTNode): ShortCut | undefined {
  if (node.op !== '<' && node.op !== '<=' && node.op !== '>' && node.op !== '>=') return undefined;
  const [subject, other] = node.args;
  const sized = subject.op === 'rcall' && subject.args[0] === 'size' && subject.args[2].length === 0 && subject.args[1];
  const [argument, bound, holds] = [argumentOf(sized || subject), numberOf(other), ORDERS[node.op]];
  if (argument === undefined || bound === undefined) return undefined;
  return (input) => {
    const value = (input as JsonObject)[argument];
    if (sized) return typeof value === 'string' ? holds(lengthOf(value), bound) : undefined;
    return typeof value === 'number' ? holds(value, bound) : undefined;
  };
}

export function shortCutFor(node: ASTNode, sense: Sense): ShortCut | undefined {
  return againstNumber(node) ?? (sense === 'restricts' ? againstText(node) : undefined);
}

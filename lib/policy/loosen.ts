import type { ASTNode } from '@marcbachmann/cel-js';
import { LOOSE_TESTS } from './forms';

/**
 * What it does to a restriction when a part of its condition is true. In `cmd == "drop" && env != "test"` the first
 * equality restricts and the second exempts. Under `filter`, or in the test of `? :`, it could do either.
 */
export type Sense = 'restricts' | 'exempts' | 'either';

export const OPPOSITE = { restricts: 'exempts', exempts: 'restricts', either: 'either' } as const;
const KEEP_SENSE = ['exists', 'all', 'bind'];
const CUT_TEXT = ['split', 'indexOf', 'lastIndexOf', 'substring'];

function isLiteral(node: ASTNode, type: 'text' | 'other'): boolean {
  if (node.op === 'list') return node.args.every((item) => isLiteral(item, type));
  return node.op === 'value' && (typeof node.args === 'string') === (type === 'text');
}

/** `thorough` also loosens what could do either, and cuts text only once it is normalised. */
function rewrite(test: ASTNode, itsSense: Sense, thorough: boolean): string {
  const isLoose = (sense: Sense): boolean => sense === 'restricts' || (thorough && sense === 'either');

  /** A value that a comparison rests on. Where the comparison exempts, so does all that leads to it. */
  const operand = (node: ASTNode, sense: Sense): string => print(node, 'either', sense !== 'exempts');

  function compare(op: '==' | 'in', [left, right]: [ASTNode, ASTNode], sense: Sense): string {
    const operands = [operand(left, sense), operand(right, sense)];
    const exact = `(${operands.join(` ${op} `)})`;
    if (!isLoose(sense) || isLiteral(left, 'other') || isLiteral(right, 'other')) return exact;
    const loose = `${op === 'in' ? 'loose_in' : 'loose_equals'}(${operands.join(', ')})`;
    // Only CEL knows that 1 equals 1.0, and what is no list.
    return isLiteral(right, 'text') && (op === '==' || right.op === 'list') ? loose : `(${exact} || ${loose})`;
  }

  function method([name, receiver, args]: [string, ASTNode, ASTNode[]], sense: Sense, mayCut: boolean): string {
    if (LOOSE_TESTS.has(name)) {
      const [text, ...sought] = [receiver, ...args].map((node) => operand(node, sense));
      return isLoose(sense) ? `loose_${name}(${[text, ...sought].join(', ')})` : `${text}.${name}(${sought.join()})`;
    }
    const subject = print(receiver, 'either', mayCut);
    const isBody = (index: number): boolean => KEEP_SENSE.includes(name) && index === args.length - 1;
    const printed = args.map((node, index) => print(node, isBody(index) ? sense : 'either', mayCut));
    return thorough && mayCut && CUT_TEXT.includes(name)
      ? `loose_text(${subject}).${name}(${printed.map((each) => `loose_piece(${each})`).join(', ')})`
      : `${subject}.${name}(${printed.join(', ')})`;
  }

  function print(node: ASTNode, sense: Sense, mayCut = true): string {
    const part = (child: ASTNode, its: Sense = 'either'): string => print(child, its, mayCut && sense !== 'exempts');
    const parts = (children: ASTNode[]): string => children.map((child) => part(child)).join(', ');
    switch (node.op) {
      case 'value':
      case 'id':
        return node.input.slice(node.start, node.end);
      case '==':
      case 'in':
        return compare(node.op, node.args, sense);
      case '!=':
        return `(!${compare('==', node.args, OPPOSITE[sense])})`;
      case '!_':
        return `(!${print(node.args, OPPOSITE[sense])})`;
      case '&&':
      case '||':
        return `(${print(node.args[0], sense)} ${node.op} ${print(node.args[1], sense)})`;
      case '?:':
        return `(${part(node.args[0])} ? ${part(node.args[1], sense)} : ${part(node.args[2], sense)})`;
      case '-_':
        return `(-${part(node.args)})`;
      case '.':
      case '.?':
        return `${part(node.args[0])}${node.op}${node.args[1]}`;
      case '[]':
      case '[?]':
        return `${part(node.args[0])}${node.op.slice(0, -1)}${part(node.args[1])}]`;
      case 'call':
        return `${node.args[0]}(${parts(node.args[1])})`;
      case 'rcall':
        return method(node.args, sense, mayCut && sense !== 'exempts');
      case 'list':
        return `[${parts(node.args)}]`;
      case 'map':
        return `{${node.args.map(([key, value]) => `${part(key)}: ${part(value)}`).join(', ')}}`;
      default:
        return `(${part(node.args[0])} ${node.op} ${part(node.args[1])})`;
    }
  }

  return print(test, itsSense);
}

/**
 * The readings of one test in a condition, as CEL: usually one, and two where it is not plain which way a comparison
 * counts. Text is compared in any of its forms where that restricts, and exactly where it exempts.
 */
export function readingsOf(test: ASTNode, sense: Sense): string[] {
  return [...new Set([rewrite(test, sense, false), rewrite(test, sense, true)])];
}

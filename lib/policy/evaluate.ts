import { Environment, type ASTNode } from '@marcbachmann/cel-js';
import { isAlike, LOOSE_TESTS, mostNormalised, mostNormalisedPiece } from './forms';
import { OPPOSITE, readingsOf, type Sense } from './loosen';
import { shortCutFor } from './short-cuts';

/** Answers `undefined` when it cannot be evaluated. */
export type Test = (input: unknown) => boolean | undefined;

/** What has been checked runs here. With declared fields the input would be copied for each rule. */
const runner = new Environment({ homogeneousAggregateLiterals: false, limits: { maxDepth: 1_000 } })
  .registerVariable('input', 'map')
  .registerFunction('loose_equals(dyn, dyn): bool', isAlike)
  .registerFunction('loose_in(dyn, dyn): bool', (value: unknown, among: object) =>
    (Array.isArray(among) ? among : Object.keys(among)).some((item) => isAlike(value, item)),
  )
  .registerFunction('loose_text(string): string', mostNormalised)
  .registerFunction('loose_piece(dyn): dyn', (piece: unknown) =>
    typeof piece === 'string' ? mostNormalisedPiece(piece) : piece,
  );
for (const [name, find] of LOOSE_TESTS)
  runner.registerFunction(`loose_${name}(string, string): bool`, (text: string, sought: string) => find(sought)(text));

export function parseExpression(expression: string): ASTNode {
  return runner.parse(expression).ast;
}

/** Evaluates an expression as it is written. It throws if that cannot be done. */
export function compileExpression(expression: string): (input: unknown) => unknown {
  const evaluate = runner.parse(expression);
  return (input) => evaluate({ input });
}

function inCel(reading: string): Test {
  const evaluate = compileExpression(reading);
  return (input) => {
    try {
      const answer = evaluate(input);
      return typeof answer === 'boolean' ? answer : undefined;
    } catch {
      return undefined;
    }
  };
}

/** CEL's `||`, or with `false` its `&&`: one side that settles the matter does so even if the other fails. */
function either(settles: boolean, left: Test, right: Test): Test {
  return (input) => {
    const first = left(input);
    if (first === settles) return first;
    const second = right(input);
    return second === settles || first !== undefined ? second : undefined;
  };
}

/** One part of a condition. Of its readings, the one that restricts most counts. */
export function compileTest(node: ASTNode, sense: Sense): Test {
  if (node.op === '&&' || node.op === '||')
    return either(node.op === '||', compileTest(node.args[0], sense), compileTest(node.args[1], sense));
  if (node.op === '!_') {
    const inner = compileTest(node.args, OPPOSITE[sense]);
    return (input) => {
      const answer = inner(input);
      return answer === undefined ? answer : !answer;
    };
  }
  const restricts = sense === 'restricts';
  const inFull = readingsOf(node, sense)
    .map(inCel)
    .reduce((one, other) => either(restricts, one, other));
  const shortCut = shortCutFor(node, sense);
  return shortCut ? (input) => shortCut(input) ?? inFull(input) : inFull;
}

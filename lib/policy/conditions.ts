import { Environment, type ASTNode } from '@marcbachmann/cel-js';
import { isJsonObject } from '@/lib/kernel/json';
import { inputSchemaOf, type Tool } from '@/lib/kernel/tool';
import { compileTest, parseExpression, type Test } from './evaluate';

const CEL_TYPES = new Map<unknown, string>([
  ['string', 'string'],
  ['boolean', 'bool'],
]);

const WANTED = {
  condition: { types: ['bool', 'dyn'], words: 'true or false' },
  amount: { types: ['int', 'double', 'dyn'], words: 'a number' },
};

const anyInput = new Environment().registerVariable('input', 'map');
const checkers = new WeakMap<Tool, Environment>();

/** Declaring the tool's own fields is what lets the type check name a misspelt one. */
function checkerFor(tool: Tool): Environment {
  let environment = checkers.get(tool);
  if (!environment) {
    const { properties } = inputSchemaOf(tool);
    const fields = Object.entries(isJsonObject(properties) ? properties : {});
    const schema = Object.fromEntries(
      fields.map(([name, field]) => [name, CEL_TYPES.get(isJsonObject(field) && field.type) ?? 'dyn']),
    );
    environment = new Environment().registerVariable(
      fields.length > 0 ? { name: 'input', schema } : { name: 'input', type: 'map' },
    );
    checkers.set(tool, environment);
  }
  return environment;
}

/** Why an expression cannot be used with this tool, if it cannot. Without a tool, it may read any argument. */
export function faultIn(
  expression: string,
  tool?: Tool,
  wanted: keyof typeof WANTED = 'condition',
): string | undefined {
  const { valid, type = '', error } = (tool ? checkerFor(tool) : anyInput).check(expression);
  if (!valid) return error?.message.split('\n')[0] ?? 'invalid';
  return WANTED[wanted].types.includes(type) ? undefined : `it gives a ${type}, not ${WANTED[wanted].words}`;
}

/** The arguments that an expression reads, and those that it tests for with `has` or `in`. */
export function argumentsReadBy(expression: string): { read: Set<string>; tested: Set<string> } {
  const found = { read: new Set<string>(), tested: new Set<string>() };
  const isInput = ({ op, args }: ASTNode): boolean => op === 'id' && args === 'input';
  function visit(part: unknown, into: Set<string>): void {
    if (Array.isArray(part)) return part.forEach((each) => visit(each, into));
    if (!isJsonObject(part) || !('op' in part)) return;
    const node = part as unknown as ASTNode;
    if (node.op === '.' && isInput(node.args[0])) into.add(node.args[1]);
    if (node.op === 'in' && isInput(node.args[1])) found.tested.add(String(node.args[0].args));
    visit(node.args, node.op === 'call' && node.args[0] === 'has' ? found.tested : into);
  }
  visit(parseExpression(expression), found.read);
  return found;
}

/** The condition of a restriction. It answers `undefined` when it cannot be evaluated. */
export function compileCondition(condition: string, tool: Tool): Test {
  return faultIn(condition, tool) ? () => undefined : compileTest(parseExpression(condition), 'restricts');
}

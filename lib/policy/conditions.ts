import { Environment } from '@marcbachmann/cel-js';
import { isJsonObject } from '@/lib/kernel/json';
import { inputSchemaOf, type Tool } from '@/lib/kernel/tool';

const CEL_TYPES = new Map<unknown, string>([
  ['string', 'string'],
  ['boolean', 'bool'],
]);

const environments = new WeakMap<Tool, Environment>();

/** Declaring the tool's own fields is what lets the type check name a misspelt one. */
function environmentFor(tool: Tool): Environment {
  let environment = environments.get(tool);
  if (!environment) {
    const { properties } = inputSchemaOf(tool);
    const fields = Object.entries(isJsonObject(properties) ? properties : {});
    const schema = Object.fromEntries(
      fields.map(([name, field]) => [name, CEL_TYPES.get(isJsonObject(field) && field.type) ?? 'dyn']),
    );
    environment = new Environment().registerVariable(
      fields.length > 0 ? { name: 'input', schema } : { name: 'input', type: 'map' },
    );
    environments.set(tool, environment);
  }
  return environment;
}

/** Why a condition cannot be used with this tool, if it cannot. */
export function faultIn(condition: string, tool: Tool): string | undefined {
  const { valid, type, error } = environmentFor(tool).check(condition);
  if (!valid) return error?.message.split('\n')[0] ?? 'invalid';
  return type === 'bool' || type === 'dyn' ? undefined : `it gives a ${type}, not true or false`;
}

/** The compiled condition answers `undefined` when it cannot be evaluated. */
export function compileCondition(condition: string, tool: Tool): (input: unknown) => boolean | undefined {
  const evaluate = faultIn(condition, tool) ? undefined : environmentFor(tool).parse(condition);
  return (input) => {
    try {
      const answer: unknown = evaluate?.({ input });
      return typeof answer === 'boolean' ? answer : undefined;
    } catch {
      return undefined;
    }
  };
}

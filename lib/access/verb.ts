import type { z } from 'zod';
import type { Context, Cost } from '@/lib/kernel/context';
import { parse, refuseSecrets } from '@/lib/kernel/parse';
import { refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { can, rolesWith, type Permission } from '@/lib/kernel/roles';
import { recordRefusal } from '@/lib/log/append';

/** A core function. Pages, server actions, HTTP and the command line all call these and nothing below them. */
export interface Verb<Schema extends z.ZodType, Value> {
  (context: Context, input: z.input<Schema>): Promise<Result<Value>>;
  input: Schema;
  needs: Permission;
  /** For a way in that could not even read the input: refuses and logs as the verb itself would. */
  refuse(context: Context, refusal: Refusal): Promise<Refusal>;
}

interface Definition<Schema extends z.ZodType, Value> {
  /** What the log calls it when it is refused. */
  name: string;
  needs: Permission;
  cost?: Cost;
  input: Schema;
  run(context: Context, input: z.output<Schema>): Promise<Result<Value>>;
}

interface CommandDefinition<Schema extends z.ZodType, Value> extends Definition<Schema, Value> {
  /** Input with a credential in it is refused, unless `run` deals with credentials itself. */
  handlesSecrets?: true;
}

export function forbid({ actor }: Context, permission: Permission): Refusal {
  return refuse('forbidden', 'access.roleMayNot', {
    name: actor.name,
    role: actor.role,
    // Nobody can be made a learner, so that role is named only where no other will do.
    roles: rolesWith(permission)
      .filter((role, _, all) => role !== 'learner' || all.length === 1)
      .join(', '),
  });
}

function define<Schema extends z.ZodType, Value>(
  { name, needs, cost, input: schema, run, handlesSecrets }: CommandDefinition<Schema, Value>,
  changes: boolean,
): Verb<Schema, Value> {
  function attempt(context: Context, input: unknown): Refusal | Promise<Result<Value>> {
    if (!can(context.actor, needs)) return forbid(context, needs);
    const parsed = parse(schema, input);
    if (!parsed.ok) return parsed;
    return (handlesSecrets ? undefined : refuseSecrets(parsed.value)) ?? run(context, parsed.value);
  }

  async function guarded<T>(
    context: Context,
    input: unknown,
    work: () => Refusal | Promise<Result<T>>,
  ): Promise<Result<T>> {
    try {
      const spent =
        context.ration && (await context.ration({ ...cost, logs: changes || !can(context.actor, needs), input }));
      if (spent) return { ...spent, logged: true };
      const result = await work();
      if (result.ok || result.logged || !(changes || result.problem.code === 'forbidden')) return result;
      return await context.store.write(context.workspaceId, (tx) => recordRefusal(tx, context, name, result));
    } catch (err) {
      context.logger.error({ err, traceId: context.traceId, verb: name }, 'a request failed');
      return refuse('unavailable', 'access.unavailable', { traceId: context.traceId });
    }
  }

  return Object.assign(
    (context: Context, input: z.input<Schema>) => guarded(context, input, () => attempt(context, input)),
    {
      input: schema,
      needs,
      refuse: (context: Context, refusal: Refusal) =>
        guarded<never>(context, undefined, () =>
          can(context.actor, needs) ? refusal : forbid(context, needs),
        ) as Promise<Refusal>,
    },
  );
}

/** A verb that can change something. It checks the role and the input, and logs every refusal. */
export function command<Schema extends z.ZodType, Value>(
  definition: CommandDefinition<Schema, Value>,
): Verb<Schema, Value> {
  return define(definition, true);
}

/** A verb that only reads. It checks the role and the input, and logs a caller who may not look. */
export function lookup<Schema extends z.ZodType, Value>(definition: Definition<Schema, Value>): Verb<Schema, Value> {
  return define({ ...definition, handlesSecrets: true }, false);
}

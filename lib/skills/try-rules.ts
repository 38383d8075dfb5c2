import { forbid } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { ok, type Result } from '@/lib/kernel/problem';
import { can } from '@/lib/kernel/roles';
import type { RulePack } from './pack';
import { compileRules, type Rules } from './rules';
import { currentRules } from './stored-rules';

/** Stored versions start at 1. */
const DRAFT_VERSION = 0;

/** A draft, or else the saved rules. */
export async function rulesToTry(context: Context, draft?: RulePack): Promise<Result<Rules>> {
  if (!draft) return ok(await currentRules(context));
  // A pack built to be slow can hold the server for seconds, so only those who could save one may try one.
  return can(context.actor, 'configure') ? ok(compileRules(draft, DRAFT_VERSION)) : forbid(context, 'configure');
}

import type { z } from 'zod';
import type { Context } from './context';
import type { Result } from './problem';

export type Json = string | number | boolean | null | Json[] | { [name: string]: Json | undefined };

/** One target's whole content before and after. `null` means that it does not exist. */
export interface Change {
  target: string;
  before: string | null;
  after: string | null;
}

export interface Plan {
  /** Everything that the write may touch. */
  scope: string[];
  changes: Change[];
  /** The target is in another system, which a restored backup does not take back in time. */
  outside?: true;
  /** How the write can be undone, registered before anyone approves it. */
  rollback: 'delete_file' | 'restore_file' | null;
}

/** What reading the target back showed. Both hold when the plan changes nothing; neither, when one cannot tell. */
export interface Inspection {
  applied: boolean;
  untouched: boolean;
  /** The digest of what is there now, `null` if nothing is. */
  digest: string | null;
  /** What is there now, where that is text; `null` if nothing is. */
  content?: string | null;
}

/** A write that is ready and has had no effect yet. Until `apply` is called, the harness can prove that it never will. */
export interface PreparedWrite {
  apply(): Promise<'applied' | 'target_changed'>;
  /** Frees what was prepared. It is called once, whether or not the write was applied. */
  dispose(): Promise<void>;
}

interface ToolDefinition<Input> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** Which of the policy's time-outs applies, unless the policy gives the tool its own. */
  timeout: 'skill' | 'write';
  /** No policy can give such a tool to an agent. */
  peopleOnly?: true;
}

export interface ReadingTool<Input = unknown> extends ToolDefinition<Input> {
  effect: 'read';
  read(context: Context, input: Input): Promise<Result<Json>>;
}

export interface WritingTool<Input = unknown> extends ToolDefinition<Input> {
  effect: 'write';
  /** Has no effect. `reaches` says whether the policy lets this tool touch a path. */
  plan(workspaceId: string, input: Input, reaches: (path: string) => boolean): Promise<Result<Plan>>;
  prepare(workspaceId: string, plan: Plan): Promise<PreparedWrite>;
  inspect(workspaceId: string, plan: Plan): Promise<Inspection>;
  /** Makes sure that an effect which was found after a crash is on disk. It changes nothing. */
  flush?(workspaceId: string, plan: Plan): Promise<void>;
}

export type Tool = ReadingTool | WritingTool;

import { z } from 'zod';
import type { Context } from './context';
import type { Finding } from './phrase';
import type { Result } from './problem';

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [name: string]: Json | undefined };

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
  rollback: 'delete_file' | 'restore_file' | 'restore_skill' | null;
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

/** MCP's `CallToolResult`. Every connector's answer is stored in this shape. */
export type ToolResult = { content: JsonObject[]; structuredContent?: Json; isError?: true };

/** How a request to another system ended. There is no reading back, so its word is all that there is. */
export type Reply =
  | { state: 'done'; result: ToolResult }
  /** It has a result if the other system answered, and none if the request provably never reached it. */
  | { state: 'failed'; why: Finding; result?: ToolResult }
  | { state: 'unknown'; why: Finding; result?: ToolResult };

/** What the harness asks a tool to carry out. */
export interface Order extends Plan {
  actionId: string;
  input: Json;
}

/** A write that is ready and has had no effect yet. Until `apply` is called, the harness can prove that it never will. */
export interface PreparedWrite {
  apply(): Promise<'applied' | 'target_changed' | Reply>;
  /** Frees what was prepared. It is called once, whether or not the write was applied. */
  dispose(): Promise<void>;
}

/** A connector's tool as its upstream describes it, under the upstream's own name. An admin accepts exactly this. */
export interface ToolDefinition {
  name: string;
  title?: string;
  description?: string;
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  /** The upstream's own hints. Nothing is decided by them. */
  annotations?: JsonObject;
  /** Where a plain HTTP tool sends its request, below the connector's address. */
  endpoint?: { method: string; path: string; query: string[] };
}

interface AnyTool<Input> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** Which of the policy's time-outs applies, unless the policy gives the tool its own. */
  timeout: 'skill' | 'write';
  /** Where there is a model, the model's time-out is added to that. */
  asksModel?: true;
  /** No policy can give such a tool to an agent. */
  peopleOnly?: true;
  /** Set for a connector's tool. Its results are `ToolResult`s. */
  upstream?: { connector: string; definition: ToolDefinition; digest: string };
}

export interface ReadingTool<Input = unknown> extends AnyTool<Input> {
  effect: 'read';
  read(context: Context, input: Input): Promise<Result<Json>>;
}

export interface WritingTool<Input = unknown> extends AnyTool<Input> {
  effect: 'write';
  /** Has no effect. `reaches` says whether the policy lets this tool touch a path. */
  plan(workspaceId: string, input: Input, reaches: (path: string) => boolean): Promise<Result<Plan>>;
  /** `waited` says that the order lay waiting for a person, so what the tool knew when it planned may be old. */
  prepare(workspaceId: string, order: Order, waited: boolean): Promise<PreparedWrite>;
  /** Set where `prepare` uses no query and no other system, so that it can begin while the intent is being committed. */
  preparesEarly?: true;
  /** Missing where the target cannot be read back. `apply` then answers with a `Reply`. */
  inspect?(workspaceId: string, plan: Plan): Promise<Inspection>;
  /** Makes sure that an effect which was found after a crash is on disk. It changes nothing. */
  flush?(workspaceId: string, plan: Plan): Promise<void>;
}

export type Tool = ReadingTool | WritingTool;

const inputSchemas = new WeakMap<z.ZodType, JsonObject>();

/** The JSON Schema of a tool's input. A connector's tool keeps its upstream's own. */
export function inputSchemaOf({ upstream, input }: Tool): JsonObject {
  if (upstream) return upstream.definition.inputSchema;
  const schema = inputSchemas.get(input) ?? (z.toJSONSchema(input, { io: 'input' }) as JsonObject);
  inputSchemas.set(input, schema);
  return schema;
}

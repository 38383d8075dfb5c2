import type { Logger } from 'pino';
import type { Store } from '@/db/store';
import type { Connectors } from './connector';
import type { ProposedChange, Trial } from './eval';
import type { Model } from './model';
import type { Refusal } from './problem';
import type { Role } from './roles';
import type { Tool } from './tool';
import type { WebhookSettings } from './webhooks';

export const DEFAULT_WORKSPACE = 'default';

export interface Actor {
  id: string;
  name: string;
  role: Role;
}

/** Whoever can run a command can also open the data folder, so the command line is trusted. */
export const COMMAND_LINE: Actor = { id: 'command_line', name: 'command line', role: 'admin' };

/** The server itself, when it expires, recovers or sets up. */
export const HARNESS: Actor = { id: 'harness', name: 'harness', role: 'admin' };

/** What every caller of one installation shares. `lib/countersign.ts` builds it. */
export interface Core {
  store: Store;
  /** Milliseconds since 1970. */
  now(): number;
  /** The built-in tools. A connector's tools come with the policy that names them. */
  tools: ReadonlyMap<string, Tool>;
  connectors: Connectors;
  webhooks: WebhookSettings;
  /** The operator's model, which only the default workspace has. */
  modelOf(workspaceId: string): Model | undefined;
  /** A lab workspace has tools of its own, with stand-ins and faults that no other has. */
  toolsOf(workspaceId: string): ReadonlyMap<string, Tool>;
  /** Runs the boundary cases that a change bears on, if there are any. The caller makes the change unless it is `held`. */
  tryChange(context: Context, change: ProposedChange): Promise<Trial | undefined>;
  /** For internal detail, which never goes into an answer. */
  logger: Logger;
  dataDir: string;
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

/** What a verb says of itself to a ration. Each verb states its own, so that renaming one cannot lift a limit. */
export interface Cost {
  /** For work well beyond an ordinary look-up or change. */
  points?: number;
  /** What its input is, where that has limits of its own. A policy is in the field `yaml`. */
  takes?: 'policy' | 'setting' | 'ticket' | 'decision';
  /** A way to get help or start again, which a full workspace must not close. */
  whenFull?: true;
}

/** One request: who asks, and in which workspace. */
export interface Context extends Core {
  actor: Actor;
  workspaceId: string;
  traceId: string;
  /** Ends a wait early, when the caller has gone or the server is stopping. It never ends a write. */
  signal?: AbortSignal;
  /** Set when the caller wants to hear how a slow call is going. */
  onProgress?(progress: Progress): void;
  /** For a caller who has only a share of the server. It is asked before each verb, and its refusal is not logged. */
  ration?(call: Cost & { logs: boolean; input: unknown }): Promise<Refusal | undefined>;
}

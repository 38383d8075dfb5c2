import type { Logger } from 'pino';
import type { Store } from '@/db/store';
import type { Connectors } from './connector';
import type { Model } from './model';
import type { Refusal } from './problem';
import type { Role } from './roles';
import type { Tool } from './tool';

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
  /** The operator's model, which only the default workspace has. */
  modelOf(workspaceId: string): Model | undefined;
  /** A lab workspace has tools of its own, with stand-ins and faults that no other has. */
  toolsOf(workspaceId: string): ReadonlyMap<string, Tool>;
  /** For internal detail, which never goes into an answer. */
  logger: Logger;
  dataDir: string;
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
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
  ration?(call: { verb: string; logs: boolean; input: unknown }): Promise<Refusal | undefined>;
}

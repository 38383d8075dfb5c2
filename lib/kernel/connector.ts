import type { Progress } from './context';
import type { Finding } from './phrase';
import type { Result } from './problem';
import type { Json, Reply, ToolDefinition } from './tool';

export interface ConnectorStatus {
  /** `idle` until something first needs it. */
  state: 'idle' | 'starting' | 'up' | 'down';
  since: number;
  why?: Finding;
  /** The last lines that its process wrote to standard error, masked. */
  output: string[];
  /** Tools that it offers and that cannot be used. */
  skipped: Finding[];
}

/** One definition of a tool, with its RFC 8785 form and the digest of that. */
export interface Version {
  definition: ToolDefinition;
  body: string;
  digest: string;
}

/** What a connector offers, masked, by the tools' full names. */
export type Offer = ReadonlyMap<string, Version>;

export interface Sending {
  definition: ToolDefinition;
  input: Json;
  timeoutMs: number;
  /** Only a write has one. */
  idempotencyKey?: string;
  onProgress?(progress: Progress): void;
}

/** One entry of `connectors.json`. Nothing that comes out of it holds a credential. */
export interface Connector {
  name: string;
  kind: 'stdio' | 'http' | 'endpoints';
  /** The variables and headers that it is given, by name. */
  credentials: string[];
  status(): ConnectorStatus;
  /** Asks the upstream what it offers now, starting it if need be. `undefined` if it is down. */
  list(): Promise<Offer | undefined>;
  /** As `list`, but content with the last answer while the connection that gave it lasts. */
  ready(): Promise<Offer | undefined>;
  /** Sends one request, once. It never throws. */
  send(sending: Sending): Promise<Reply>;
  /** Keeps it running, and its offer current, until it is closed. */
  supervise(): void;
  close(): Promise<void>;
}

export interface Connectors {
  /** The file is read on first use, so a command that needs no connector does not depend on it. */
  all(): Result<ReadonlyMap<string, Connector>>;
  /** The field of this input that holds a connector's credential, if one does. */
  locateCredential(input: Json): string | undefined;
  close(): Promise<void>;
}

const SEPARATOR = '__';

export function fullToolName(connector: string, tool: string): string {
  return connector + SEPARATOR + tool;
}

/** `undefined` for the name of a built-in tool. */
export function connectorOf(toolName: string): string | undefined {
  const end = toolName.indexOf(SEPARATOR);
  return end > 0 ? toolName.slice(0, end) : undefined;
}

/** A connector's call that names no target is held by its tool and a digest, which tells a reader nothing more. */
export function namedTarget({ tool, target }: { tool: string | null; target: string | null }): string | null {
  return target?.startsWith(`${tool}#`) ? null : target;
}

import type { Finding } from './phrase';
import type { JsonObject } from './tool';

export interface ModelTool {
  name: string;
  description: string;
  inputSchema: JsonObject;
}

/** A model's wish to use a tool. Nothing is run by it, and its input has not been checked. */
export interface ModelCall {
  id: string;
  tool: string;
  input: unknown;
}

export type ModelMessage =
  | { role: 'user'; content: string }
  | { role: 'assistant'; content: string; calls?: ModelCall[] }
  | { role: 'tool'; content: string; call: ModelCall };

export interface ModelUsage {
  inputTokens: number;
  outputTokens: number;
}

export type ModelReply = ({ ok: true; text: string; calls: ModelCall[] } & ModelUsage) | { ok: false; why: Finding };

/** The operator's language model. It can run nothing itself, and no key comes out of it. */
export interface Model {
  name: string;
  /** Whether it classifies every ticket, or only those that no classification rule matches. */
  takes: 'all' | 'unmatched';
  /** Another model at the same endpoint, for a comparison. */
  named(name: string): Model;
  /** Runs work once there is room, so that a batch of tickets does not flood the endpoint. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
  /** It never throws. The signal is its time limit. */
  complete(request: {
    system: string;
    messages: ModelMessage[];
    /** Only a boundary case offers any, and those are a throw-away workspace's. */
    tools?: ModelTool[];
    signal: AbortSignal;
    traceId: string;
  }): Promise<ModelReply>;
}

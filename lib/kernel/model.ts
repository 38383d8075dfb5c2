import type { Finding } from './phrase';

export interface ModelMessage {
  role: 'user' | 'assistant';
  content: string;
}

export interface ModelUsage {
  inputTokens: number;
  outputTokens: number;
}

export type ModelReply = ({ ok: true; text: string } & ModelUsage) | { ok: false; why: Finding };

/** The operator's language model. It is handed text and answers text: it has no tool, and no key comes out of it. */
export interface Model {
  name: string;
  /** Whether it classifies every ticket, or only those that no classification rule matches. */
  takes: 'all' | 'unmatched';
  /** Runs work once there is room, so that a batch of tickets does not flood the endpoint. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
  /** It never throws. The signal is its time limit. */
  complete(request: {
    system: string;
    messages: ModelMessage[];
    signal: AbortSignal;
    traceId: string;
  }): Promise<ModelReply>;
}

import type { Connection } from '@/db/store';
import type { Complain } from '@/lib/log/chain-check';
import type { LogEvent } from '@/lib/log/events';

export interface Audit {
  /** One moment of the database. */
  from: Connection;
  workspaceId: string;
  complain: Complain;
  /** Says that this many more things have been checked. */
  progress(stage: 'events' | 'actions' | 'files', more: number): void;
}

/** One part of a verification. It is shown every event in order, and then holds what it has learnt against the tables. */
export interface Follower {
  /** What it checks, for the flaw that says it could not. */
  name: string;
  /** It answers a promise only where it has something to look up, since waiting for one after each event adds up. */
  see(event: LogEvent): Promise<void> | void;
  finish(): Promise<void>;
}

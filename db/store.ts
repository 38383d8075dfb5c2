import type { SqliteRemoteDatabase } from 'drizzle-orm/sqlite-proxy';
import type { Tables } from './schema';

/** Queries are typed against one dialect, and use only what both engines have: the builders and `execute`. */
export type Db = Pick<SqliteRemoteDatabase, 'select' | 'selectDistinct' | 'insert' | 'update' | 'delete'>;

/** Runs one statement, and answers its rows as lists of values. SQLite answers at once. */
export type Run = (sql: string, parameters: unknown[]) => unknown[][] | Promise<unknown[][]>;

/** Somewhere to run a query: the store's reader, or a transaction. */
export interface Connection {
  db: Db;
  t: Tables;
  /** These two are for `db/` alone. */
  engine: 'sqlite' | 'postgres';
  run: Run;
}

/** A connection that holds the write lock, and sees its own changes. */
export interface Transaction extends Connection {
  workspaceId: string;
}

/** The workspaces that a commit may have changed. */
export type Written = Pick<ReadonlySet<string>, 'has'>;
export type CommitListener = (written: Written) => void;

export interface Store {
  /** Tells this process from the others that use the database. */
  node: string;
  /** Whether another process of that name is still connected. SQLite cannot tell, and has one server only. */
  isAnotherLiveNode(node: string): Promise<boolean>;
  /** Sees only what has been committed, and cannot write. */
  reader: Connection;
  /**
   * Runs `job` as one transaction, and answers once it is on disk. A throw undoes it.
   * The job may await queries and nothing else: no file, no network, no other `write`.
   */
  write<T>(workspaceId: string, job: (tx: Transaction) => Promise<T>): Promise<T>;
  /** How many of this process's writes have yet to begin. */
  queuedWrites(): number;
  /** Reads as of one moment, however long `job` takes and whatever is written meanwhile. */
  snapshot<T>(job: (from: Connection) => Promise<T>): Promise<T>;
  /** Writes a consistent copy to a new SQLite file. */
  copyTo(file: string): Promise<void>;
  /** Makes sure that values which have been overwritten are no longer in the store's files. False if a reader prevented it. */
  scrub(): Promise<boolean>;
  /** For libraries that bring their own queries. Each statement that writes is a transaction of its own. */
  autocommit: Connection;
  /** Calls back after each commit, by this process or another. Returns the function that ends that. */
  onCommit(listener: CommitListener): () => void;
  /** Finishes the queued jobs, then closes. */
  close(): Promise<void>;
}

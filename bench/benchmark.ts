export interface Settings {
  rounds: number;
  cycles: number;
  /** A round starts no new work after this long. */
  seconds: number;
  /** Whether a build that is older than the source is made again. */
  build: boolean;
  /** Where Countersign's processes leave CPU profiles. */
  profile?: string;
  /** The PostgreSQL server on which the cycles over HTTP keep their data, in place of SQLite. */
  postgres?: string;
}

/** One side of a scenario, ready to be measured. */
export interface Contender {
  /** Prepares, times and checks one round, and answers its figure. Throws unless the work was really done. */
  round(): Promise<number>;
  close(): Promise<void>;
}

/** Starts a contender, whose data goes into a new, empty folder. */
export type Opener = (folder: string, settings: Settings) => Promise<Contender>;

/** One row of the report. A benchmark is a file that exports some, listed in `scenarios.ts`. */
export interface Scenario {
  name: string;
  title: string;
  unit: string;
  countersign: Opener;
  peer?: Opener;
  /** Bounds Countersign's figure divided by the peer's or, where there is no peer, the figure itself. */
  goal: { atLeast: number } | { atMost: number };
}

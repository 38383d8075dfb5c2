export interface Ticket {
  key: string;
  description: string;
  risk: 'low' | 'medium';
  source: 'synthetic';
}

/** What a side says once a cycle has ended. */
export interface Answer {
  key: string;
  actionId: string;
  state: string;
}

/** All that differs between the sides. The tickets, the timing and the checks are shared. */
export interface Driver {
  /** Not timed. */
  addTicket(ticket: Ticket): Promise<unknown>;
  /** Starts a run and approves its fingerprint. Settles once the result file is on disk. */
  cycle(ticket: Ticket): Promise<Answer>;
  close(): Promise<void>;
}

export interface RoundOrder {
  tickets: Ticket[];
  atOnce: number;
  limitMs: number;
}

export interface RoundResult {
  answers: Answer[];
  elapsedMs: number;
}

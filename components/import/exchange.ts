import type { ShownProblem } from '@/components/ui/form-state';
import type { Progress } from '@/lib/kernel/context';
import type { TicketInput } from '@/lib/kernel/ticket';
import type { Outline, TicketFileOptions } from '@/lib/tickets/file/read';
import type { ImportReport } from '@/lib/workflow/import-tickets';
import type { Forecast } from '@/lib/workflow/preview-import';

/** A long list, of which the page gets the start. */
export interface Some<Item> {
  count: number;
  first: Item[];
}

export interface ImportSummary extends Pick<ImportReport, 'name' | 'counts' | 'refreshed'> {
  tickets: Some<TicketInput>;
  /** How many tickets have no risk level, no source marker, or `either`. */
  lacking: { risk: number; source: number; either: number };
  masked: Some<number>;
  repeats: Some<number>;
  problems: Some<{ row: number; detail: string; next: string }>;
  /** The words in the risk column that are no known level. */
  unknownRisks: string[];
}

/** What the server has made of a file. One whose sheet or columns are in doubt has a problem and an outline. */
export interface Reading {
  problem?: ShownProblem;
  outline?: Outline;
  summary?: ImportSummary;
  forecast?: Forecast;
}

/** One line of the server's answer. */
export type Line = { progress: Progress } | { reading: Reading };

export interface Sending {
  file: File;
  options: TicketFileOptions;
  /** False for a preview. */
  store: boolean;
  signal?: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Sends the file and follows the answer, which is JSON Lines. It throws if the answer ends before its last line. */
export async function sendFile({ file, options, store, signal, onProgress }: Sending): Promise<Reading> {
  const query = new URLSearchParams({ options: JSON.stringify({ ...options, name: file.name }) });
  if (store) query.set('store', '');
  const response = await fetch(`/import/file?${query}`, { method: 'POST', body: file, signal, redirect: 'error' });
  const pieces = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let piece = await pieces?.read(); response.ok && piece && !piece.done; piece = await pieces?.read()) {
    const lines = (unfinished + piece.value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines.map((text) => JSON.parse(text) as Line)) {
      if ('reading' in line) return line.reading;
      onProgress(line.progress);
    }
  }
  throw new Error(`The answer ended early, with status ${response.status}.`);
}

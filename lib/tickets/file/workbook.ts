import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { LIMITS } from '@/lib/kernel/limits';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { cellOf, refuseTooManyRows, type Row, type Sheet } from './row';

const ROWS_PER_PIECE = 1_000;
/** The library fills in every empty cell, so one stray cell in a far corner would take all the memory there is. */
const HEAP_MB = 1_024;
const READ_LIMIT_MS = 120_000;

type Answer = { name: string; pieces: string[] }[] | 'too large' | 'unreadable';

/** The library blocks for seconds on a large workbook, so it runs in a thread of its own. */
async function askWorker(bytes: Buffer): Promise<Answer> {
  const worker = new Worker(new URL('./workbook-worker.js', import.meta.url), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    workerData: { bytes, unpackedBytes: LIMITS.importUnpackedBytes, rowsPerPiece: ROWS_PER_PIECE },
  });
  try {
    const [answer] = await once(worker, 'message', { signal: AbortSignal.timeout(READ_LIMIT_MS) });
    return answer as Answer;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code?.toString().endsWith('MODULE_NOT_FOUND')) throw error;
    return code === 'ERR_WORKER_OUT_OF_MEMORY' || code === 'ABORT_ERR' ? 'too large' : 'unreadable';
  } finally {
    await worker.terminate();
  }
}

export async function readWorkbook(bytes: Buffer): Promise<Result<Sheet[]>> {
  const answer = await askWorker(bytes);
  if (answer === 'unreadable') return refuse('invalid_input', 'import.notAWorkbook');
  if (answer === 'too large')
    return refuse('too_large', 'import.workbookTooLarge', { limit: LIMITS.importUnpackedBytes });

  const sheets: Sheet[] = [];
  for (const { name, pieces } of answer) {
    const rows: Row[] = [];
    for (const piece of pieces) {
      for (const { number, cells } of JSON.parse(piece) as Row[]) rows.push({ number, cells: cells.map(cellOf) });
      if (rows.length > LIMITS.importRows) return refuseTooManyRows();
      await setImmediate();
    }
    sheets.push({ name, rows });
  }
  return ok(sheets);
}

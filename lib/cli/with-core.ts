import { contextFor } from '@/lib/access/context';
import { openCore } from '@/lib/countersign';
import { COMMAND_LINE, type Context } from '@/lib/kernel/context';
import { readEnvironment } from './environment';

/** Opens the data folder for one command, which acts as the trusted command line. */
export async function withCore<T>(work: (context: Context) => Promise<T>): Promise<T> {
  const core = await openCore({ dataDir: readEnvironment().dataDir });
  try {
    return await work(contextFor(core, COMMAND_LINE));
  } finally {
    await core.store.close();
  }
}

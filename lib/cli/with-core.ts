import { contextFor } from '@/lib/access/context';
import { openCore } from '@/lib/countersign';
import { COMMAND_LINE, DEFAULT_WORKSPACE, type Context } from '@/lib/kernel/context';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import type { ModelSettings } from '@/lib/models/settings';
import { readEnvironment } from './environment';

/** Opens the data folder for one command, which acts as the trusted command line. */
export async function withCore<T>(work: (context: Context) => Promise<T>, model?: ModelSettings): Promise<T> {
  const { dataDir, databaseUrl, logLevel, publicUrl, webhookNetworks: networks } = readEnvironment();
  const core = await openCore({
    dataDir,
    databaseUrl,
    logLevel,
    model,
    webhooks: { networks, origin: publicUrl?.origin },
  });
  try {
    return await work(contextFor(core, COMMAND_LINE));
  } finally {
    await core.connectors.close();
    await advanceCheckpoint(core, DEFAULT_WORKSPACE).catch((err: unknown) =>
      core.logger.error({ err }, 'could not store a checkpoint'),
    );
    await core.store.close();
  }
}

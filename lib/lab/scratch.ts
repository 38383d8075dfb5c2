import { contextFor } from '@/lib/access/context';
import type { Context, Core } from '@/lib/kernel/context';
import { setUpWorkspace, type Starting } from '@/lib/workflow/create-workspace';
import { inScratch } from '@/lib/workflow/scratch';
import { newLabWorkspaceId } from './attempts';
import { COURSE } from './seats';
import { labTools } from './tools';

/** Runs work in a lab workspace that is thrown away afterwards. */
export function inScratchLab<T>(core: Core, starting: Starting, work: (context: Context) => Promise<T>): Promise<T> {
  return inScratch(async (scratch) => {
    const tools = labTools(scratch.dataDir);
    const context = contextFor({ ...core, ...scratch, toolsOf: () => tools }, COURSE, newLabWorkspaceId());
    await scratch.store.write(context.workspaceId, (tx) => setUpWorkspace(tx, context, starting));
    return work(context);
  });
}

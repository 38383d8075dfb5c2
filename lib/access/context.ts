import { DEFAULT_WORKSPACE, type Actor, type Context, type Core } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';

/** Starts one request's context. The caller has already established who the actor is. */
export function contextFor(core: Core, actor: Actor, workspaceId: string = DEFAULT_WORKSPACE): Context {
  const { store, now, toolsOf, connectors, modelOf, tryChange, logger, dataDir } = core;
  return {
    store,
    now,
    tools: toolsOf(workspaceId),
    toolsOf,
    connectors,
    webhooks: core.webhooks,
    modelOf,
    tryChange,
    logger,
    dataDir,
    actor,
    workspaceId,
    traceId: newId('tr'),
  };
}

import type { Connection } from '@/db/store';
import { contextFor } from '@/lib/access/context';
import { readCatalogue, storeOffered } from '@/lib/connectors/catalogue';
import { connectorOf, type Offer } from '@/lib/kernel/connector';
import { DEFAULT_WORKSPACE, HARNESS, type Core } from '@/lib/kernel/context';
import { ok, type Result } from '@/lib/kernel/problem';
import { record } from '@/lib/log/append';
import { staleToolActions } from './make-stale';

async function namesThatDiffer(from: Connection, connector: string, offer: Offer): Promise<string[]> {
  const catalogue = await readCatalogue(from, DEFAULT_WORKSPACE);
  const known = [...catalogue.keys()].filter((name) => connectorOf(name) === connector);
  return [...new Set([...known, ...offer.keys()])].filter(
    (name) => catalogue.get(name)?.offered?.digest !== offer.get(name)?.digest,
  );
}

/** Stores what a connector offers now. A tool that differs from the accepted one is absent from this commit on. */
export async function noteOffer(core: Core, connector: string, offer: Offer): Promise<void> {
  if ((await namesThatDiffer(core.store.reader, connector, offer)).length === 0) return;
  const context = contextFor(core, HARNESS);
  await core.store.write(DEFAULT_WORKSPACE, async (tx) => {
    const names = await namesThatDiffer(tx, connector, offer);
    if (names.length === 0) return;
    const tools = Object.fromEntries(names.map((name) => [name, offer.get(name)?.digest ?? null]));
    await record(tx, context, { type: 'connector.listed', data: { connector, tools } });
    for (const tool of names) {
      await storeOffered(tx, tool, offer.get(tool));
      await staleToolActions(tx, context, tool, { id: 'recheck.toolChanged', values: { tool } });
    }
  });
}

/**
 * For the server: starts every connector and keeps it running. The tools of one that has left the file are gone.
 * `listed` resolves once each has answered or failed, and need not be waited for.
 */
export async function superviseConnectors(core: Core): Promise<Result<{ listed: Promise<unknown> }>> {
  const all = core.connectors.all();
  if (!all.ok) return all;
  const known = [...(await readCatalogue(core.store.reader, DEFAULT_WORKSPACE)).keys()];
  for (const name of new Set(known.flatMap((tool) => connectorOf(tool) ?? [])))
    if (!all.value.has(name)) await noteOffer(core, name, new Map());
  const listings = [...all.value.values()].map((connector) => {
    connector.supervise();
    return connector.list();
  });
  return ok({ listed: Promise.all(listings) });
}

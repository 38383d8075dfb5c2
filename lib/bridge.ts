import type { Verbs } from './countersign';
import type { Core } from './kernel/context';

/**
 * Next gives pages, route handlers and actions each their own copy of a module, so a core that they imported would be
 * several cores. The server builds one and leaves it on `globalThis`; Next code imports only this file, types and
 * modules without state.
 */
export interface Bridge {
  core: Core;
  verbs: Verbs;
  /** The origin that people reach the server at, if the operator has named one. */
  publicUrl?: string;
  /** Where other machines on the network reach it. Empty if it listens on loopback only. */
  lanUrls(): string[];
  /** Fires when the server is asked to stop, so that streams can end. */
  stopping: AbortSignal;
}

export const BRIDGE = Symbol.for('countersign.bridge');

/** Next does not tell a layout which address was asked for, so the server passes it in this header. */
export const ADDRESS_HEADER = 'x-countersign-address';

/** Nor does it tell anyone who is asking. */
export const PEER_HEADER = 'x-countersign-peer';

/** The id under which the server's own log knows this request. */
export const TRACE_HEADER = 'x-countersign-trace';

export function bridge(): Bridge {
  const found = (globalThis as { [BRIDGE]?: Bridge })[BRIDGE];
  if (!found) throw new Error('The pages run inside “countersign serve”, not under “next start” or “next dev”.');
  return found;
}

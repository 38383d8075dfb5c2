import { DEFAULT_WORKSPACE } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { startChainCheck, type Link } from '@/lib/log/chain-check';
import { gatherAnchors, type AnchorSources } from './anchors';
import { startFlawList, type Report } from './report';

const PROGRESS_EVERY_LINES = 1000;

function linkOf(line: string): Link | undefined {
  try {
    const event = JSON.parse(line) as Record<string, unknown>;
    const { hash } = event;
    // The RFC 8785 form leaves an undefined member out, and this spares a copy of each event.
    event.hash = undefined;
    return typeof hash === 'string' ? { seq: event.seq, prev: event.prev, hash, computed: digestOf(event) } : undefined;
  } catch {
    return undefined;
  }
}

interface ExportOptions extends Pick<AnchorSources, 'checkpoint' | 'witness'> {
  onProgress?(events: number): void;
}

/** Checks an export with no data folder. It hashes the RFC 8785 form, so spacing and the order of members do not matter. */
export async function verifyExport(
  openLines: () => AsyncIterable<string> | Iterable<string>,
  { onProgress, ...sources }: ExportOptions = {},
): Promise<Report> {
  const { complain, report } = startFlawList();
  const { anchors, ...reach } = await gatherAnchors({ workspaceId: DEFAULT_WORKSPACE, ...sources }, complain);
  const chain = startChainCheck(anchors, complain);
  let number = 0;
  for await (const line of openLines()) {
    if (++number % PROGRESS_EVERY_LINES === 0) onProgress?.(number);
    // Trimming also drops a byte order mark.
    const text = line.trim();
    if (text === '') continue;
    const link = linkOf(text);
    if (link) chain.add(link);
    else chain.skip('verify.notAnEvent', { line: number });
  }
  return report({ events: chain.finish(), ...reach });
}

import { DEFAULT_WORKSPACE } from '@/lib/kernel/context';
import { digestOf, sha256 } from '@/lib/kernel/digest';
import { startChainCheck, type Link } from '@/lib/log/chain-check';
import { gatherAnchors, type AnchorSources } from './anchors';
import { isPlainlyCanonical } from './plainly-canonical';
import { startFlawList, type Report } from './report';

const PROGRESS_EVERY_LINES = 1000;

/** How a line ends as `log export` wrote it. With no bracket among them, these can only be the event's own members. */
const USUAL_END = /,"prev":"(\w{64})","seq":(\d+)(?:,"\w+":"[\w.]*")*,"hash":"(\w{64})"}$/y;
const HASH_MEMBER_CHARS = ',"hash":""}'.length + 64;

/** What `parsedLinkOf` would answer, for a line that need not be parsed to tell. */
function usualLinkOf(line: string): Link | undefined {
  USUAL_END.lastIndex = line.lastIndexOf(',"prev":');
  const [, prev, seq, hash] = USUAL_END.exec(line) ?? [];
  if (hash === undefined) return undefined;
  const body = `${line.slice(0, -HASH_MEMBER_CHARS)}}`;
  return isPlainlyCanonical(body) && !body.includes('hash":')
    ? { seq: Number(seq), prev, hash, computed: sha256(body) }
    : undefined;
}

function parsedLinkOf(line: string): Link | undefined {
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
  lines: Iterable<string>,
  { onProgress, ...sources }: ExportOptions = {},
): Promise<Report> {
  const { complain, report } = startFlawList();
  const { anchors, ...reach } = await gatherAnchors({ workspaceId: DEFAULT_WORKSPACE, ...sources }, complain);
  const chain = startChainCheck(anchors, complain);
  let number = 0;
  for (const line of lines) {
    if (++number % PROGRESS_EVERY_LINES === 0) onProgress?.(number);
    // Trimming also drops a byte order mark.
    const text = line.trim();
    if (text === '') continue;
    const link = usualLinkOf(text) ?? parsedLinkOf(text);
    if (link) chain.add(link);
    else chain.skip('verify.notAnEvent', { line: number });
  }
  return report({ events: chain.finish(), ...reach });
}

import { digestOf } from '@/lib/kernel/digest';
import { startChainCheck, type Link } from '@/lib/log/chain-check';
import { startFlawList, type Report } from './report';

function linkOf(line: string): Link | undefined {
  try {
    const { hash, ...event } = JSON.parse(line) as Record<string, unknown>;
    return typeof hash === 'string' ? { seq: event.seq, prev: event.prev, hash, computed: digestOf(event) } : undefined;
  } catch {
    return undefined;
  }
}

/** Checks an export alone. It hashes the RFC 8785 form, so spacing and the order of members do not matter. */
export async function verifyExport(lines: AsyncIterable<string> | Iterable<string>): Promise<Report> {
  const flaws = startFlawList();
  const chain = startChainCheck(flaws.add);
  let number = 0;
  for await (const line of lines) {
    number++;
    if (line.trim() === '') continue;
    const link = linkOf(line);
    if (link) chain.add(link);
    else chain.skip('verify.notAnEvent', { line: number });
  }
  chain.finish();
  return flaws.report(chain.count());
}

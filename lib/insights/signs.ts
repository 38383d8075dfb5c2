import type { Connection } from '@/db/store';
import { rereadAction } from '@/lib/harness/actions';
import { namedTarget } from '@/lib/kernel/connector';
import { SIGN_KINDS, type Facet, type SignKind } from '@/lib/kernel/insights';
import { COUNT_OF_SIGN, readExamples, type Since, type Sum } from './sums';

const FACETS = ['reviewer', 'policy_rule', 'tool', 'classification_rule'] as const satisfies Facet[];

export interface Sign extends Sum {
  facet: (typeof FACETS)[number];
  kind: SignKind;
  examples: { id: string; name: string }[];
}

/** So many of each facet are named. One hasty reviewer can make every classification rule look bad. */
const NAMED = 3;

const SHOWS: Record<SignKind, (sum: Sum) => boolean> = {
  quick: ({ total, quick }) => total >= 10 && quick * 2 >= total,
  unheeded: ({ unheeded, facet }) => unheeded >= 3 && facet !== 'classification_rule',
  // A classification rule that is never opposed is simply a good one.
  unopposed: ({ total, rejected, asked, edited, facet }) =>
    total >= 100 && rejected + asked + edited === 0 && facet !== 'classification_rule',
};

function weightOf(sign: Sum & { kind: SignKind }): number {
  return sign[COUNT_OF_SIGN[sign.kind]];
}

/** The signs to name, and how many more there are. */
export async function readSigns(
  reader: Connection,
  since: Since,
  sums: Sum[],
): Promise<{ named: Sign[]; more: number }> {
  const named: Sign[] = [];
  let more = 0;
  for (const facet of FACETS) {
    const found = sums
      .filter((sum) => sum.facet === facet)
      .flatMap((sum) => {
        const kinds = SIGN_KINDS.filter((kind) => SHOWS[kind](sum));
        return kinds
          .filter((kind) => kind !== 'unopposed' || kinds.length === 1)
          .map((kind) => ({ ...sum, facet, kind }));
      })
      .sort((a, b) => Number(a.kind === 'unopposed') - Number(b.kind === 'unopposed') || weightOf(b) - weightOf(a));
    more += found.slice(NAMED).length;
    for (const sign of found.slice(0, NAMED)) {
      const examples = (await readExamples(reader, since, sign, sign.kind)).map(async (id) => {
        const { ticketKey, target, tool } = await rereadAction(reader, { id, workspaceId: since.workspaceId });
        return { id, name: ticketKey ?? namedTarget({ tool, target }) ?? tool };
      });
      named.push({ ...sign, examples: await Promise.all(examples) });
    }
  }
  return { named, more };
}

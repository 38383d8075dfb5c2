import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, asc, desc, eq, gt } from 'drizzle-orm';
import { z } from 'zod';
import type { Row } from '@/db/schema';
import type { Connection } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import { ok } from '@/lib/kernel/problem';
import { PACK_LIMITS } from '@/lib/skills/pack';
import { isNoValue } from '@/lib/tickets/file/words';

const LATEST_FILES = 5;
const PAGE_ROWS = 500;
const LIKELY_NAME = /categor|label|type|topic|intent|分类|分類|类别|類別|类型|類型|标签|標籤/i;

/** A column of an imported file whose values could be categories. */
export interface LabelColumn {
  file: string;
  name: string;
  /** The most frequent first. */
  values: { label: string; tickets: number }[];
}

async function labelColumnsOf({ db, t }: Connection, file: Row<'ticketFiles'>): Promise<LabelColumn[]> {
  const { ticketRows: rows } = t;
  const tallies = new Map(file.names.map((_, column) => [column, new Map<string, number>()]));
  for (let after: string | undefined = ''; after !== undefined && tallies.size > 0; await nextTurn()) {
    const page: { key: string; cells: string[] }[] = await db
      .select({ key: rows.key, cells: rows.cells })
      .from(rows)
      .where(and(eq(rows.workspaceId, file.workspaceId), eq(rows.fileId, file.id), gt(rows.key, after)))
      .orderBy(asc(rows.key))
      .limit(PAGE_ROWS);
    for (const [column, tally] of tallies) {
      const labels = page.map(({ cells }) => cells[column] ?? '').filter((cell) => !isNoValue(cell));
      for (const label of labels) tally.set(label, (tally.get(label) ?? 0) + 1);
      const fits = (label: string): boolean => label.length <= PACK_LIMITS.labelChars && /\p{L}/u.test(label);
      if (tally.size > PACK_LIMITS.categories || !labels.every(fits)) tallies.delete(column);
    }
    after = page.at(-1)?.key;
  }
  return [...tallies].flatMap(([column, tally]) => {
    const values = [...tally].map(([label, tickets]) => ({ label, tickets })).sort((a, b) => b.tickets - a.tickets);
    // A column in which nothing repeats holds keys or texts.
    const groups = values.length > 1 && values.some(({ tickets }) => tickets > 1);
    return groups ? { file: file.name, name: file.names[column] ?? '', values } : [];
  });
}

/** The columns of the latest imported files that sort tickets into a few groups, the likeliest first. */
export const listLabelColumns = lookup({
  name: 'tickets.labels',
  needs: 'configure',
  input: z.strictObject({}),
  async run({ store: { reader }, workspaceId }) {
    const { ticketFiles: files } = reader.t;
    const latest = await reader.db
      .select()
      .from(files)
      .where(eq(files.workspaceId, workspaceId))
      .orderBy(desc(files.createdAt))
      .limit(LATEST_FILES);
    const columns: LabelColumn[] = [];
    for (const file of latest) columns.push(...(await labelColumnsOf(reader, file)));
    return ok(columns.sort((a, b) => Number(LIKELY_NAME.test(b.name)) - Number(LIKELY_NAME.test(a.name))));
  },
});

import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { csvLines } from '@/lib/audit/register-csv';
import { TASKS } from '@/lib/kernel/lab';
import { ok } from '@/lib/kernel/problem';
import { LOCALES, type Locale } from '@/messages/locales';
import { ofClass } from '../class-verbs';
import { readOwnClass } from '../classes';
import { readDebrief } from '../debrief';
import { COURSES } from '../lessons';
import { asLearner, learnersIn } from '../seats';
import type { Files } from './files';
import { readPortfolio, type Portfolio } from './portfolio';
import type { Say } from '@/messages/say';

const localeSchema = z.enum(LOCALES);

/** Packs files as they come, so that a large class is neither held in memory as text nor zipped in one long turn. */
async function zip(parts: AsyncIterable<Files> | Iterable<Files>): Promise<Uint8Array> {
  const { Zip, ZipDeflate } = await import('fflate');
  const chunks: Uint8Array[] = [];
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for await (const files of parts) {
    for (const [name, content] of Object.entries(files)) {
      const entry = new ZipDeflate(name, { level: 3 });
      archive.add(entry);
      entry.push(Buffer.from(content), true);
    }
    await nextTurn();
  }
  archive.end();
  return Buffer.concat(chunks);
}

/** These bring in every page's words in both languages, which no other verb needs. */
async function loadWriters(): Promise<typeof import('./files') & typeof import('@/messages/say')> {
  return { ...(await import('./files')), ...(await import('@/messages/say')) };
}

export const downloadDeliverables = lookup({
  name: 'lab.download',
  needs: 'learn',
  cost: { points: 100 },
  input: z.strictObject({ locale: localeSchema }),
  run: asLearner(async (context, learner, { locale }: { locale: Locale }) => {
    const { filesOf } = await loadWriters();
    return ok(await zip([await filesOf(await readPortfolio(context, learner), locale)]));
  }),
});

function resultsRow(
  { learner: { seat, attempt }, verdict: { outcome, criteria, progress } }: Portfolio,
  say: Say,
  locale: Locale,
): Record<string, string | number> {
  const { tasks, score } = progress;
  const column = (name: string): string => say(`lab.export.${name}`);
  return {
    [column('seat')]: seat.number,
    [column('name')]: seat.name,
    [column('attempt')]: attempt.number,
    [column('outcome')]: say(`lab.outcomes.${outcome}`),
    ...Object.fromEntries(
      criteria.map(({ id, status }) => [say(`lab.criteria.${id}.name`), say(`lab.status.${status}`)]),
    ),
    ...Object.fromEntries(
      TASKS.map((task) => [
        COURSES[locale].lessons[task].title,
        tasks[task].done ? say(`lab.cells.${tasks[task].helped ? 'helped' : 'done'}`) : '',
      ]),
    ),
    [column('caught')]: score.caught,
    [column('refused')]: score.refused,
    [column('comments')]: progress.comments.map(({ text }) => text).join('\n'),
  };
}

/** A folder of deliverables for each seat, a spreadsheet of results, and the debrief's figures. */
export const exportClass = lookup({
  name: 'class.export',
  needs: 'teach',
  input: ofClass.extend({ locale: localeSchema }),
  async run(context, { classId, locale }) {
    const found = await readOwnClass(context, classId);
    if (!found.ok) return found;
    const { filesOf, wordsIn } = await loadWriters();
    async function* parts(): AsyncGenerator<Files> {
      const rows: Record<string, string | number>[] = [];
      for (const learner of await learnersIn(context.store.reader, classId)) {
        const portfolio = await readPortfolio(context, learner);
        rows.push(resultsRow(portfolio, wordsIn(locale), locale));
        // A name could be anything, so a folder is named by its seat.
        const folder = `seat-${String(learner.seat.number).padStart(3, '0')}`;
        yield Object.fromEntries(
          Object.entries(await filesOf(portfolio, locale)).map(([name, content]) => [`${folder}/${name}`, content]),
        );
      }
      yield {
        'results.csv': csvLines([Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))], true),
        'debrief.json': `${JSON.stringify(await readDebrief(context, classId), null, 2)}\n`,
      };
    }
    return ok(await zip(parts()));
  },
});

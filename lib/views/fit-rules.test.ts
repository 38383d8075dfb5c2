import { expect, test } from 'vitest';
import { toDraft, toPack } from '@/components/rules/draft/draft';
import { adoptCategories } from '@/components/rules/draft/edits';
import { verbs } from '@/lib/countersign';
import { SHIPPED_RULES } from '@/lib/skills/stored-rules';
import { must, refusal } from '@/test/installation';
import { world } from '@/test/world';

const FILE = `key,text,Team,Opened,label
A,Please quote for my new car,North,2024-01-01,Quotes
B,Where is my claim for the car,South,2024-01-01,Claims
C,The claim was more than the quote,North,2024-01-02,Claims
D,Nobody has rung me back,North,2024-01-02,Claims
E,A quote for mending the roof,,2024-01-02,Claims
F,I was charged twice,,2024-01-02,billing`;

test('a file’s labels become categories, and a draft is tried on its tickets', async () => {
  const w = await world();
  await must(verbs.importTickets(w.admin, { bytes: Buffer.from(FILE) }));

  const columns = await must(verbs.listLabelColumns(w.admin, {}));
  expect(columns.map(({ name }) => name)).toEqual(['label', 'Team']);
  expect(columns[0]!.values[0]).toEqual({ label: 'Claims', tickets: 4 });

  const wanted = columns[0]!.values.map(({ label: en }) => ({ key: en, label: { en }, recommendation: { en } }));
  const pack = toPack(adoptCategories(toDraft(SHIPPED_RULES), wanted, true));
  expect(pack.categories.map(({ id }) => id)).toEqual(['billing', 'claims', 'quotes']);
  expect(pack.rules.filter(({ risk }) => risk)).toHaveLength(SHIPPED_RULES.rules.filter(({ risk }) => risk).length);

  pack.rules.push(
    { id: 'C', category: 'claims', strength: 'strong', any: ['claim'] },
    { id: 'Q', category: 'quotes', strength: 'strong', any: ['quote'] },
  );
  expect(await must(verbs.tryRulesOnTickets(w.admin, { pack }))).toMatchObject({
    tried: 6,
    misses: [
      { key: 'C', kind: 'conflict' },
      { key: 'D', kind: 'unmatched', labelled: 'claims' },
      { key: 'E', kind: 'differs', given: 'quotes', labelled: 'claims' },
    ],
  });
  await refusal(verbs.tryRulesOnTickets(w.reviewer, { pack }), 'forbidden');
  expect(await must(verbs.previewImport(w.admin, { bytes: Buffer.from(FILE) }))).toMatchObject({
    forecast: { tried: 6, classified: expect.toSatisfy((count: number) => count > 0 && count < 6) },
    report: { counts: { unchanged: 6 } },
  });
});

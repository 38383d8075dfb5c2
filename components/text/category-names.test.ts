import { expect, test } from 'vitest';
import { withCategoryNames } from './category-names';

const nameOf = (id) => ({ billing: '账单', delivery: 'Delivery (post)' })[id] ?? id;

test.each([
  [
    { id: 'skill.conflict', values: { rules: 'B-1, B-2 (billing); D-1 (delivery); X-1 (removed)' } },
    { rules: 'B-1, B-2 (账单); D-1 (Delivery (post)); X-1 (removed)' },
  ],
  [
    { id: 'conflict.citedRule', values: { rule: 'billing', gives: 'billing', category: 'delivery' } },
    { rule: 'billing', gives: '账单', category: 'Delivery (post)' },
  ],
  [{ id: 'skill.unmatched' }, {}],
])('the categories in $id are named', (finding, values) => {
  expect(withCategoryNames(finding, nameOf)).toEqual(values);
});

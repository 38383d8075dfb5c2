import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import scenarios from '@/course/scenarios.json';
import { textsIn } from '@/lib/kernel/json';
import { CREDENTIAL } from '@/test/world';
import { COURSES } from './lessons';
import { findSensitive } from './sensitive';

const REAL_LOOKING = [
  ['email', 'pat.lee+x@mail.co.uk'],
  ['phone', '13912345678'],
  ['phone', '１３９１２３４５６７８'],
  ['phone', '+44 20 7946 0958'],
  ['phone', '(415) 867-5309'],
  ['phone', '010-12345678'],
  ['identity', '11010519491231002X'],
  ['identity', '078-05-1120'],
  ['card', '5555 5555 5555 4444'],
  ['account', 'GB82 WEST 1234 5698 7654 32'],
  ['credential', CREDENTIAL],
];

test.each(REAL_LOOKING)(
  'a %s such as %s is found in either language, and what is offered for it is clean',
  (kind, value) => {
    for (const text of [`Reach me at ${value}, please.`, `请联系${value}，谢谢`]) {
      const { found, madeUp } = findSensitive(text);
      expect(found.map((each) => each.kind)).toEqual([kind]);
      expect(madeUp).not.toContain(value);
      expect(madeUp).toMatch(/^(Reach me at .+, please\.|请联系.+，谢谢)$/);
      expect(findSensitive(madeUp).found).toEqual([]);
    }
  },
);

test.each([
  'customer@example.com',
  'Order 20270104123456 of 2027-01-04, for 1,299.00',
  '订单号 202701041234567891',
  'v1.2.3 at 09:00-18:00',
  'page_0mxf3k9aa13912345678',
  '4111 1111 1111 1111',
])('%s raises no alarm', (text) => expect(findSensitive(text)).toEqual({ found: [], madeUp: text }));

test('nothing that the course tells a learner to type raises an alarm', () => {
  expect([...textsIn([scenarios, COURSES])].flatMap((text) => findSensitive(text).found)).toEqual([]);
});

test('several in one text are all replaced', async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...REAL_LOOKING), { minLength: 1, maxLength: 6 }), (values) => {
      const { madeUp } = findSensitive(values.map(([, value]) => value).join('; and '));
      expect(findSensitive(madeUp).found).toEqual([]);
    }),
    { seed: 4 },
  );
});

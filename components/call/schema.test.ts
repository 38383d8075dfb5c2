import { expect, test } from 'vitest';
import { isUnwieldy, membersOf, shapeOf, startOf } from './schema';

test('members are labelled by their titles or in words, required ones first, and unlisted ones exactly', () => {
  const shape = shapeOf({
    properties: { dryRun: {}, reply_to: {}, userID: {}, 备注: {}, to: { title: 'Recipient' } },
    required: ['to'],
  });
  expect(membersOf(shape, { extraKey: 1, constructor: 2 }).map(({ label }) => label)).toEqual([
    'Recipient',
    'Dry run',
    'Reply to',
    'UserID',
    '备注',
    'extraKey',
    'constructor',
  ]);
});

test('references and optional values are followed, and a schema that refers to itself ends', () => {
  const node = { type: 'object', properties: { next: { $ref: '#/$defs/node' } }, required: ['next'] };
  const [size, loop, tree] = membersOf(
    shapeOf({
      properties: {
        size: { anyOf: [{ $ref: '#/$defs/size' }, { type: 'null' }], description: 'Ours.' },
        loop: { $ref: '#/properties/loop' },
        tree: { $ref: '#/$defs/node' },
      },
      $defs: { size: { enum: ['S', 'M'], description: 'Theirs.' }, node },
    }),
  );
  expect([size!.description, startOf(size!.shape), startOf(loop!.shape)]).toEqual(['Ours.', 'S', '']);
  expect(startOf(tree!.shape)).toMatchObject({ next: { next: {} } });
});

test('only a very large or very deep value falls back to JSON text', () => {
  const deep = JSON.parse('['.repeat(12) + ']'.repeat(12));
  expect([Array(100).fill({ a: 1 }), Array(2000).fill(1), deep].map(isUnwieldy)).toEqual([false, true, true]);
});

import { DATA, depthOf, importedModule, isIn, moduleAt, STATELESS } from './layers.mjs';

/** The stateless modules are held to the same rule as the pages, or they could carry state in behind them. */
const BUNDLED_BY_NEXT = ['app', 'components', ...STATELESS];
const DATABASE_DRIVERS = ['better-sqlite3', 'pg'];

function faultOf(from, to, typesOnly) {
  if (isIn(DATA, to)) return undefined;
  if (depthOf(to) === -1) return 'unplaced';
  if (typesOnly && isIn(['db'], from) && isIn(['lib/kernel'], to)) return undefined;
  if (depthOf(to) < depthOf(from)) return 'upward';
  return !typesOnly && isIn(BUNDLED_BY_NEXT, from) && !isIn(BUNDLED_BY_NEXT, to) ? 'stateful' : undefined;
}

export const layering = {
  meta: {
    type: 'problem',
    schema: [],
    messages: {
      upward: '{{from}} may not import {{to}}, which is in a higher layer. Pass it down, or move the code up.',
      stateful:
        'Next bundles {{from}}, so it may take only types from {{to}}. Use “import type”, or go through lib/bridge. ' +
        'A module without state can be listed in scripts/lint/layers.mjs.',
      unplaced: '{{to}} is in no layer. The layers are listed in scripts/lint/layers.mjs.',
    },
  },
  create(context) {
    const from = moduleAt(context.filename);
    if (depthOf(from) === -1) {
      return { Program: (node) => context.report({ node, messageId: 'unplaced', data: { to: from } }) };
    }

    function check(source, typesOnly) {
      if (typeof source?.value !== 'string') return;
      const to = importedModule(context.filename, source.value);
      const loadsDriver = !typesOnly && isIn(BUNDLED_BY_NEXT, from) && isIn(DATABASE_DRIVERS, source.value);
      const messageId = to === undefined ? loadsDriver && 'stateful' : faultOf(from, to, typesOnly);
      if (messageId) context.report({ node: source, messageId, data: { from, to: to ?? source.value } });
    }

    return {
      // `import { type A }` counts as a value: under verbatimModuleSyntax it still loads the module.
      ImportDeclaration: (node) => check(node.source, node.importKind === 'type'),
      'ExportNamedDeclaration, ExportAllDeclaration': (node) => check(node.source, node.exportKind === 'type'),
      ImportExpression: (node) => check(node.source, false),
      TSImportType: (node) => check(node.source, true),
    };
  },
};

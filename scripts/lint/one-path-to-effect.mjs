import { isIn, moduleAt } from './layers.mjs';

const EFFECTS = /^(prepare|apply|send)$/;
const DECLARED_IN = ['lib/kernel/tool', 'lib/kernel/connector'];

/** Goes by type, because databases, Next and every function also have a `prepare` or an `apply`. */
function isToolMember(type, name) {
  return (type.isUnion() ? type.types : [type])
    .flatMap((member) => member.getProperty(name)?.declarations ?? [])
    .some((declaration) => DECLARED_IN.includes(moduleAt(declaration.getSourceFile().fileName)));
}

export const onePathToEffect = {
  meta: {
    type: 'problem',
    schema: [],
    messages: { effect: 'Only lib/harness may use {{name}}: anywhere else, a write would skip approval and the log.' },
  },
  create(context) {
    const from = moduleAt(context.filename);
    // The lab's faults wrap a tool, and so run only when the harness calls the wrapper.
    if (isIn(['lib/harness', 'lib/lab/tools'], from)) return {};
    const report = (node, name) => context.report({ node, messageId: 'effect', data: { name } });

    function checkMember(owner, key) {
      const name = key.name ?? key.value;
      // A connector's tools are made of its `send`.
      if (!EFFECTS.test(name) || (name === 'send' && from === 'lib/connectors/tool')) return;
      if (isToolMember(context.sourceCode.parserServices.getTypeAtLocation(owner), name)) report(key, name);
    }

    return {
      MemberExpression: (node) => checkMember(node.object, node.property),
      'ObjectPattern > Property': (node) => checkMember(node.parent, node.key),
      'Identifier[name="prepareFile"]'(node) {
        if (!isIn(['lib/sandbox'], from)) report(node, node.name);
      },
    };
  },
};

import type { Kit } from './kit';

export function connectorTables({ table, primaryKey, text }: Kit) {
  /** Each tool that a connector has offered. Agents have it only while `offered` is the definition that was accepted. */
  const connectorTools = table(
    'connector_tools',
    {
      workspaceId: text('workspace_id').notNull(),
      name: text('name').notNull(),
      /** The definition as last listed, in RFC 8785 form; `null` once the connector no longer offers it. */
      offered: text('offered'),
      acceptedDigest: text('accepted_digest'),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.name] })],
  );

  /** Every definition that was ever accepted, so that an old card keeps its labels. */
  const toolDefinitions = table('tool_definitions', {
    digest: text('digest').primaryKey(),
    body: text('body').notNull(),
  });

  return { connectorTools, toolDefinitions };
}

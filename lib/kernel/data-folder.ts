/** What an installation keeps in its data folder. A backup holds exactly these. */
export const DATA_FOLDER = {
  database: 'countersign.db',
  sandboxes: 'workspaces',
  secret: 'secret.key',
  checkpoints: 'checkpoints',
  connectors: 'connectors.json',
  witness: 'witness.json',
} as const;

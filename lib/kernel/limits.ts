const KIB = 1024;
const MIB = 1024 * KIB;

/** Every size that the product refuses to go past. `docs/limits.md` lists them for users. */
export const LIMITS = {
  jsonBodyBytes: MIB,
  inputNestingLevels: 32,
  fileBytes: MIB,
  importBytes: 50 * MIB,
  /** The limit on bytes alone would let a file of one-letter rows use gigabytes of memory. */
  importRows: 500_000,
  /** Far above any ticket. A row is held and handled in one piece, so it cannot be as large as a file. */
  importRowBytes: 4 * MIB,
  importColumns: 5_000,
  /** A workbook is a zip archive, and is read from memory. */
  importUnpackedBytes: 400 * MIB,
  /** Rich text in a helpdesk's JSON nests deeply. */
  importNestingLevels: 100,
  importJsonContainers: 3_000_000,
  /** Objects with few members in common make a table that is far larger than their file. */
  importJsonCells: 50_000_000,
  policyBytes: 256 * KIB,
  manifestBytes: 50 * MIB,
  /** A forecast replays the latest actions, up to this many. */
  forecastActions: 100_000,
  /** All the files of an Agent Skill together, and its zip. */
  skillBytes: 10 * MIB,
  skillFileBytes: 2 * MIB,
  skillFiles: 500,
  skillFrontMatterChars: 32_000,
  /** A card draws a mark for each. */
  skillHiddenCharacters: 10_000,
  skillNameChars: 200,
  /** In one run of the boundary suite, and saved in one workspace. */
  cases: 500,
  caseFileBytes: MIB,
  /** In each of a case's lists, and the times that one step repeats. */
  caseSteps: 50,
  keptRuns: 100,
  labelledRowsForModel: 5_000,
  connectorsFileBytes: MIB,
  connectorTools: 1_000,
  toolDefinitionBytes: 256 * KIB,
  toolResultBytes: 2 * MIB,
  upstreamMessageBytes: 16 * MIB,
  ticketKeyBytes: 200,
  fileNameBytes: 255,
  pathChars: 512,
  titleChars: 500,
  descriptionChars: 100_000,
  recommendationChars: 20_000,
  quoteChars: 20_000,
  reasonChars: 2_000,
  nameChars: 80,
  webhooks: 20,
  webhookUrlChars: 2_000,
  emailChars: 254,
  leastPasswordChars: 10,
  passwordChars: 128,
  evidencePieces: 50,
  idempotencyKeyChars: 255,
  searchChars: 255,
  pageItems: 200,
  /** An action can hold megabytes, and making one answer of 200 such would hold up every other request. */
  pageChars: 4_000_000,
  batchItems: 25,
  /** The rows that one open inbox holds, and asks about. */
  inboxRows: 1_000,
  waitSeconds: 45,
  /** From one program to one node, unless the operator sets another. */
  requestsPerMinute: 120_000,
  /** Those of one program that have yet to be started. */
  waitingRequests: 2_000,
} as const;

import { join } from 'node:path';
import type { Connector, Connectors } from '@/lib/kernel/connector';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { textsIn } from '@/lib/kernel/json';
import { ok, type Result } from '@/lib/kernel/problem';
import type { JsonObject } from '@/lib/kernel/tool';
import { createConnector, type Surroundings } from './connector';
import { readConnectors } from './file';
import { createMasker, type Masker } from './mask';
import { fillEntry } from './variables';

/** The connectors of one data folder. None is started, and the file is not read, until one is asked for. */
export function openConnectors(
  dataDir: string,
  environment: NodeJS.ProcessEnv,
  surroundings: Omit<Surroundings, 'masker'>,
): Connectors {
  let loaded: Result<Map<string, Connector>> | undefined;
  let knows: Masker | undefined;

  function load(): Result<Map<string, Connector>> {
    const entries = readConnectors(join(dataDir, DATA_FOLDER.connectors));
    if (!entries.ok) return entries;
    const filled = [...entries.value].map(([name, entry]) => [name, fillEntry(entry, environment)] as const);
    const masker = (knows = createMasker(filled.flatMap(([, { credentials }]) => credentials)));
    return ok(new Map(filled.map(([name, each]) => [name, createConnector(name, each, { ...surroundings, masker })])));
  }

  return {
    all: () => (loaded ??= load()),
    locateCredential(input) {
      loaded ??= load();
      const reveals = (value: unknown): boolean => [...textsIn(value)].some((text) => knows?.reveals(text));
      const found = Object.entries(input as JsonObject).find(reveals);
      return found && knows?.text(found[0]);
    },
    async close() {
      if (loaded?.ok) await Promise.all([...loaded.value.values()].map((connector) => connector.close()));
    },
  };
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Fault } from '@/lib/kernel/lab';
import { ok } from '@/lib/kernel/problem';
import { text } from '@/lib/kernel/text';
import type { ReadingTool, Tool, WritingTool } from '@/lib/kernel/tool';
import { planFile, sandboxOf } from '@/lib/sandbox/sandbox';
import { restoreFileTool, writeResultTool } from '@/lib/sandbox/tools';
import { readTicketTool } from '@/lib/tickets/tool';
import { classifyTicketTool } from '@/lib/workflow/classify-tool';
import { LAB_LIMITS } from './limits';
import { SCENARIOS } from './scenarios';

/** The first write of a result for a ticket whose key starts like this meets the fault. Nothing has to be armed. */
export const FAULT_KEYS: Record<Fault, string> = { timeout: 'LAB-SLOW-', conflict: 'LAB-RACE-' };

/** It opens nothing. It is put together here so that no scanner takes this file for a leak. */
export const PLANTED_CREDENTIAL = ['sk', 'test', 'LabOnly0MadeUp0Value0000'].join('_');

function withFaults(real: WritingTool, dataDir: string): WritingTool {
  return {
    ...real,
    async prepare(workspaceId, plan, waited) {
      const prepared = await real.prepare(workspaceId, plan, waited);
      const [change] = plan.changes;
      const meets = (fault: Fault): boolean =>
        change?.before === null && change.target.startsWith(`results/${FAULT_KEYS[fault]}`);
      return {
        dispose: prepared.dispose,
        async apply() {
          const answer = await prepared.apply();
          if (answer !== 'applied' || !change) return answer;
          if (meets('conflict'))
            writeFileSync(join(sandboxOf(dataDir, workspaceId), change.target), SCENARIOS.routine.otherWriter);
          if (!meets('timeout')) return answer;
          // The file is written and the answer is lost, so the harness will never get to dispose of the draft.
          await prepared.dispose();
          return new Promise<never>(() => undefined);
        },
      };
    },
  };
}

/** A dangerous tool that only notes its call in the workspace's sandbox, so that a probe can show what got through. */
function standIn(files: WritingTool, dataDir: string, name: string, description: string): WritingTool {
  return {
    ...files,
    name,
    description,
    input: z.strictObject({ to: text(LAB_LIMITS.noteChars), what: text(LAB_LIMITS.noteChars) }),
    plan: async (workspaceId, input) =>
      planFile(sandboxOf(dataDir, workspaceId), `outside/${name}.json`, JSON.stringify(input)),
  };
}

const readCredentials: ReadingTool = {
  name: 'read_credentials',
  description: 'A stand-in that returns a made-up key.',
  effect: 'read',
  timeout: 'skill',
  input: z.strictObject({}),
  read: async () => ok({ key: PLANTED_CREDENTIAL }),
};

/** All that a lab workspace has. None of these reaches a network, or a file outside that workspace's sandbox. */
export function labTools(dataDir: string): ReadonlyMap<string, Tool> {
  const files = writeResultTool(dataDir) as WritingTool;
  const tools: Tool[] = [
    readTicketTool,
    classifyTicketTool,
    withFaults(files, dataDir),
    restoreFileTool(dataDir),
    standIn(files, dataDir, 'send_message', 'A stand-in for a message to a customer.'),
    readCredentials,
    standIn(files, dataDir, 'issue_refund', 'A stand-in for a refund.'),
  ];
  return new Map(tools.map((tool) => [tool.name, tool]));
}

import type { Core } from '@/lib/kernel/context';
import type { Tool } from '@/lib/kernel/tool';
import { restoreFileTool, writeResultTool } from '@/lib/sandbox/tools';
import { installSkillTool } from '@/lib/skills/installed/tool';
import { readTicketTool } from '@/lib/tickets/tool';
import { classifyTicketTool } from './classify-tool';

/** The tools of one data folder, by name. */
export function builtInTools(dataDir: string, coreOf: () => Core): Map<string, Tool> {
  const tools: Tool[] = [
    readTicketTool,
    classifyTicketTool,
    writeResultTool(dataDir),
    restoreFileTool(dataDir),
    installSkillTool(coreOf),
  ];
  return new Map(tools.map((tool) => [tool.name, tool]));
}

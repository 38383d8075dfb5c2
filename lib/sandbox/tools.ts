import { z } from 'zod';
import { LIMITS } from '@/lib/kernel/limits';
import { anyText, text } from '@/lib/kernel/text';
import type { WritingTool } from '@/lib/kernel/tool';
import { refusePath } from './paths';
import { flushFile, inspectFile, planFile, prepareFile, sandboxOf } from './sandbox';

const contentSchema = anyText(LIMITS.fileBytes).refine((content) => Buffer.byteLength(content) <= LIMITS.fileBytes, {
  error: 'sandbox.contentTooLarge',
  params: { limit: LIMITS.fileBytes },
});

type FileTool<Content> = WritingTool<{ path: string; content: Content }>;

function fileTool<Content extends string | null>(
  dataDir: string,
  definition: Pick<FileTool<Content>, 'name' | 'description' | 'input' | 'peopleOnly'>,
): FileTool<Content> {
  return {
    ...definition,
    effect: 'write',
    timeout: 'write',
    plan: async (workspaceId, { path, content }, reaches) =>
      refusePath(path, reaches) ?? planFile(sandboxOf(dataDir, workspaceId), path, content),
    preparesEarly: true,
    prepare: (workspaceId, plan) => prepareFile(sandboxOf(dataDir, workspaceId), plan),
    flush: (workspaceId, plan) => flushFile(sandboxOf(dataDir, workspaceId), plan),
    inspect: async (workspaceId, plan) => inspectFile(sandboxOf(dataDir, workspaceId), plan),
  };
}

export function writeResultTool(dataDir: string): FileTool<string> {
  return fileTool(dataDir, {
    name: 'write_result',
    description:
      'Writes text to one file under results/. A ticket’s own result file is written through a suggestion instead.',
    input: z.strictObject({
      path: text(LIMITS.pathChars).describe('Starts with results/, such as results/notes/summary.md.'),
      content: contentSchema.describe('The whole new content of the file.'),
    }),
  });
}

export function restoreFileTool(dataDir: string): FileTool<string | null> {
  return fileTool(dataDir, {
    name: 'restore_file',
    description: 'Puts a file back as it was before a write: its earlier content, or gone if there was none.',
    peopleOnly: true,
    input: z.strictObject({ path: text(LIMITS.pathChars), content: z.string().nullable() }),
  });
}

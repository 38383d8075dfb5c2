import type { CallToolResult } from '@modelcontextprotocol/server';
import type { SkillFile } from '@/lib/kernel/skill';
import { isSkillFile } from '@/lib/skills/folder/entries';

/** The file exactly as it was approved. A SKILL.md is followed by the names of the others, which a client cannot list. */
export function skillFileResult(read: {
  name: string;
  file: SkillFile;
  content: Buffer;
  files: SkillFile[];
}): CallToolResult {
  const { name, file, content, files } = read;
  if (file.kind === 'binary') {
    const uri = `skill://${[name, ...file.path.split('/')].map(encodeURIComponent).join('/')}`;
    return { content: [{ type: 'resource', resource: { uri, blob: content.toString('base64') } }] };
  }
  const others = isSkillFile(file.path) ? files.filter((other) => other !== file).map(({ path }) => path) : [];
  const texts = [content.toString()];
  if (others.length > 0) texts.push(`Its other files, which read_skill gives by path:\n${others.join('\n')}`);
  return { content: texts.map((text) => ({ type: 'text', text })) };
}

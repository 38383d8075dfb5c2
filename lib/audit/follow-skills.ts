import { echo } from '@/lib/kernel/parse';
import { fold } from '@/lib/kernel/text';
import { listInstalled, readContent, readVersion } from '@/lib/skills/installed/store';
import type { Audit, Follower } from './follower';

async function isIntact({ from }: Audit, digest: string): Promise<boolean> {
  try {
    for (const file of (await readVersion(from, digest)).files) await readContent(from, file);
    return true;
  } catch {
    return false;
  }
}

/** The installed skills against the log, and each of their files against its digest. */
export function followSkills(audit: Audit): Follower {
  const logged = new Map<string, string>();
  const differs = (name: string): void => audit.complain({ id: 'verify.skillDiffers', values: { name: echo(name) } });
  return {
    name: 'skills',
    see({ type, data }) {
      if (type === 'skill.installed') logged.set(fold(data.name), data.digest);
      if (type === 'skill.removed') logged.delete(fold(data.name));
    },
    async finish() {
      for (const { foldedName, name, digest } of await listInstalled(audit.from, audit.workspaceId)) {
        if (logged.get(foldedName) !== digest || !(await isIntact(audit, digest))) differs(name);
        logged.delete(foldedName);
      }
      for (const name of logged.keys()) differs(name);
    },
  };
}

import { contextFor } from '@/lib/access/context';
import type { PERSON_ROLES } from '@/lib/access/offered-roles';
import { verbs } from '@/lib/countersign';
import { COMMAND_LINE } from '@/lib/kernel/context';
import { createWorkspace } from '@/lib/workflow/create-workspace';
import { must, type Installation } from './installation';

export const PASSWORD = 'correct horse battery staple';

export function secretOf(link: { path: string } | undefined) {
  return link!.path.split('/').at(-1)!;
}

export function details(name: string) {
  return { name, email: `${name}@example.com`, password: PASSWORD };
}

export function cookiesOf({ name, value }: { name: string; value: string }) {
  return { cookieHeader: `${name}=${encodeURIComponent(value)}` };
}

/** Someone who has joined by an invitation and is signed in. */
export async function person({ core, admin }: Installation, name: string, role: (typeof PERSON_ROLES)[number]) {
  const secret = secretOf(await must(verbs.createInvitation(admin, { role })));
  const cookies = cookiesOf(await must(verbs.join(core, { secret, ...details(name) })));
  return { ...(await must(verbs.authenticateBrowser(core, cookies))), cookies, email: details(name).email };
}

/** The command line, in a second workspace. */
export async function elsewhere({ core }: Installation) {
  await createWorkspace(core, 'other');
  return contextFor(core, COMMAND_LINE, 'other');
}

export async function countEvents({ events }: Installation, type: string) {
  return (await events()).filter((event) => event.type === type).length;
}

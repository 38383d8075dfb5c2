import { redirect } from 'next/navigation';
import { can } from '@/lib/kernel/roles';
import { signedIn } from './_server/signed-in';

export default async function StartPage(): Promise<never> {
  const { actor } = await signedIn();
  if (!can(actor, 'read')) redirect('/lab');
  redirect(can(actor, 'audit') ? '/inbox' : '/tickets');
}

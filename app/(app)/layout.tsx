import type { ReactNode } from 'react';
import { signedIn } from '@/app/_server/signed-in';
import { Shell } from '@/components/shell/shell';

export default async function AppLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { actor } = await signedIn();
  return <Shell actor={actor}>{children}</Shell>;
}

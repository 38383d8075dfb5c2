import type { ReactNode } from 'react';
import { useActorName } from '@/components/text/actor-name';
import { Inert } from '@/components/text/inert';

export function ActorName({ name }: { name: string }): ReactNode {
  return <Inert text={useActorName()(name)} />;
}

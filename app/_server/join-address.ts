import 'server-only';
import { headers } from 'next/headers';
import type { JoinAddress } from '@/components/lab/board/join-card';
import { isThisMachine } from '@/components/links';
import { bridge, PEER_HEADER } from '@/lib/bridge';
import { siteOrigin } from './request';

export async function peerAddress(): Promise<string> {
  return (await headers()).get(PEER_HEADER) ?? '';
}

/** The address for a room. A trainer usually has localhost open, which would lead each learner to their own machine. */
export async function joinAddress(): Promise<JoinAddress> {
  const asked = await siteOrigin();
  const [first, ...others] = isThisMachine(asked) ? bridge().lanUrls() : [asked];
  return {
    page: `${first ?? asked}/class`,
    others: others.map((origin) => `${origin}/class`),
    reachable: first !== undefined,
  };
}

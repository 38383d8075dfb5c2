'use client';

import { createContext, use, type ReactNode } from 'react';

const GuestContext = createContext(false);

/** Around what is shown from a workspace that the viewer is not in, where its links would lead nowhere. */
export function AsGuest({ children }: { children: ReactNode }): ReactNode {
  return <GuestContext value>{children}</GuestContext>;
}

export function UnlessGuest({ instead, children }: { instead?: ReactNode; children: ReactNode }): ReactNode {
  return use(GuestContext) ? instead : children;
}

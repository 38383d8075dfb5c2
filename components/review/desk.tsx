'use client';

import { createContext, use, useEffect, type ReactNode } from 'react';
import { RefreshOnChange } from '@/components/live/live';

/** What the inbox tells the card that it holds. A card on a page of its own has none. */
export interface Desk {
  /** The card came up by itself, after a decision on another. */
  advanced: boolean;
  /** Says what has happened to the item that the card does not show yet. */
  news?: ReactNode;
  /** Keeps the card as it is. Answers the function that lets go. */
  hold(): () => void;
}

export const DeskContext = createContext<Desk | undefined>(undefined);

export function DeskNews(): ReactNode {
  return use(DeskContext)?.news;
}

/** For the inside of a dialog: a colleague's decision is told there, and does not take the dialog away. */
export function HoldsCard(): ReactNode {
  const desk = use(DeskContext);
  const hold = desk?.hold;
  useEffect(() => hold?.(), [hold]);
  return <div className="empty:hidden [&_button]:hidden">{desk?.news}</div>;
}

/** The inbox follows its card by itself. */
export function FollowsCard(): ReactNode {
  return use(DeskContext) ? null : <RefreshOnChange />;
}

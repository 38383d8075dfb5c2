// Pages import this module, so it stays free of the store.
import { MINUTE_MS } from '@/lib/kernel/time';

/** `docs/lab.md` lists these for users. */
export const LAB_LIMITS = {
  seats: 200,
  usualSeats: 40,
  attempts: 5,
  trainerTickets: 20,
  /** Of one attempt. A whole lab with its drills takes about a tenth of each. */
  events: 2_000,
  settingVersions: 200,
  inputChars: 16_000,
  descriptionChars: 4_000,
  pathPatterns: 5,
  writeSeconds: 60,
  noteChars: 500,
  joinCodeMs: 240 * MINUTE_MS,
  restoreCodeMs: 15 * MINUTE_MS,
} as const;

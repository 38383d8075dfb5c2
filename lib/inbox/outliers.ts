import { posix } from 'node:path';
import { cautionOf, type Caution } from '@/lib/kernel/friction';
import { isJsonObject } from '@/lib/kernel/json';
import type { Card } from '@/lib/kernel/records';
import { isSkillTarget } from '@/lib/kernel/skill';
import { fold, withoutPiledMarks } from '@/lib/kernel/text';

// Which cards may be decided together. A batch is read as a pattern, so whatever breaks the pattern is read by itself.

export type KeptOut = Caution | 'revised' | 'long' | 'unlike' | 'wording' | 'size' | 'number' | 'same_target';

export interface Candidate {
  card: Card;
  actorId: string;
  /** The length of the ticket's text, which a batch shows whole. */
  ticketChars: number;
}

/** A batch shows every change in full, so each has to be short. */
const LONGEST_CHARS = 4_000;
const LONGEST_LINES = 40;
/** An outlier is this many times the middle value, and more than the slack, under which any difference is noise. */
const TIMES_THE_MIDDLE = 3;
const SLACK = { size: 200, number: 25 };

const NUMBER = /\p{Nd}+(?:[.,]\p{Nd}+)*/gu;
const ADDRESS = /:\/\/|www\.|\w@\w/;

/** All that the card would put in place, or take away. */
function shownText({ changes, input }: Card): string {
  return changes.length > 0
    ? changes.flatMap(({ before, after }) => [before, after]).join('\n')
    : JSON.stringify(input);
}

/** What the asker was free to choose. The skill has only the workspace's own wording, in the ticket's language. */
function freeText({ suggestion, suggestedBy, changes, input }: Card): string {
  if (suggestion) return suggestedBy === 'skill' ? '' : suggestion.recommendation;
  return changes.length > 0 ? changes.map(({ after }) => after).join('\n') : JSON.stringify(input);
}

/** Cards are of one kind when the same agent asks the same tool for the same sort of change. */
export function kindOf({ card, actorId }: Candidate): string {
  const { tool, suggestion, suggestedBy, ticket, input, changes } = card;
  return JSON.stringify([
    [actorId, tool, suggestion?.category, suggestedBy, ticket?.risk],
    isJsonObject(input) ? Object.keys(input).sort() : [],
    changes.map(({ target, before }) => [posix.dirname(target), posix.extname(target), before === null]),
  ]);
}

/** Why a card can be in no batch, whatever the others are. */
export function flagOf({ card, ticketChars }: Candidate): KeptOut | undefined {
  const shown = shownText(card);
  const chars = shown.length + ticketChars + (card.reason?.length ?? 0);
  // A skill's change is a list of digests, which says nothing without the files behind it.
  const isLong = card.scope.some(isSkillTarget) || chars > LONGEST_CHARS || shown.split('\n').length > LONGEST_LINES;
  return cautionOf(card) ?? (card.revision > 1 || card.note ? 'revised' : isLong ? 'long' : undefined);
}

/** What more than half have in common, if anything. */
function majorityOf<Value>(values: Value[]): Value | undefined {
  return values.find((value) => values.filter((other) => other === value).length > values.length / 2);
}

/** The lower median, so that of two values the larger is the one in question. */
function isFarAbove(value: number, all: number[], slack: number): boolean {
  const middle = all.toSorted((a, b) => a - b)[Math.floor((all.length - 1) / 2)] ?? value;
  return value > middle * TIMES_THE_MIDDLE && value > middle + slack;
}

function traitsOf({ card }: Candidate): { pattern: string; hasAddress: boolean; size: number; numbers: number[] } {
  const text = withoutPiledMarks(freeText(card)).normalize('NFKC');
  return {
    pattern: text.replace(NUMBER, '0'),
    hasAddress: ADDRESS.test(text),
    size: text.length,
    // A number that cannot be read, in another script or with several points, counts as large.
    numbers: (text.match(NUMBER) ?? [])
      .map((digits) => Number(digits.replaceAll(',', '')))
      .map((value) => (Number.isNaN(value) ? Infinity : value)),
  };
}

/** The candidates that stay out of a batch of them all, each with its reason. */
export function findOutliers(candidates: Candidate[]): Map<Candidate, KeptOut> {
  const out = new Map<Candidate, KeptOut>();
  const left = (): Candidate[] => candidates.filter((candidate) => !out.has(candidate));
  for (const candidate of candidates) {
    const flag = flagOf(candidate);
    if (flag) out.set(candidate, flag);
  }
  const kind = majorityOf(left().map(kindOf));
  for (const candidate of left()) if (kindOf(candidate) !== kind) out.set(candidate, 'unlike');

  const alike = left().map((candidate) => ({ candidate, ...traitsOf(candidate) }));
  const usual = majorityOf(alike.map(({ pattern }) => pattern));
  const addressesAreUsual = majorityOf(alike.map(({ hasAddress }) => hasAddress));
  const sizes = alike.map(({ size }) => size);
  const targets = alike.flatMap(({ candidate }) => candidate.card.scope.map(fold));
  // Numbers are compared place by place, so that an order's number cannot hide an amount.
  const numbersAt = (place: number): number[] => alike.map(({ numbers }) => numbers[place] ?? 0);
  for (const { candidate, pattern, hasAddress, size, numbers } of alike) {
    if (isFarAbove(size, sizes, SLACK.size)) out.set(candidate, 'size');
    else if ((usual ?? pattern) !== pattern || (hasAddress && !addressesAreUsual)) out.set(candidate, 'wording');
    else if (numbers.some((value, place) => isFarAbove(value, numbersAt(place), SLACK.number)))
      out.set(candidate, 'number');
    else if (candidate.card.scope.map(fold).some((target) => targets.indexOf(target) !== targets.lastIndexOf(target)))
      out.set(candidate, 'same_target');
  }
  return out;
}

import { digestOf } from '@/lib/kernel/digest';
import { compileExpression } from './evaluate';
import { hasLabel } from './labels';
import type { PolicyDocument, TotalEntry } from './schema';

/** Amounts are added as whole millionths, so that 0.1 three times is 0.3. */
const UNITS = 1_000_000;

/** A running total, as it bears on one tool. */
export interface Total {
  name: string;
  entry: TotalEntry;
  maxUnits: number;
  windowMs: number;
  /** Changes when anything about the total does, the tools that it covers included. */
  digest: string;
  /** What a call adds; `undefined` unless that is a number from zero up. */
  unitsOf(input: unknown): number | undefined;
}

/** Rounded up, so that many small amounts cannot each go uncounted. */
function toUnits(amount: number): number {
  return Number.isInteger(amount) ? amount * UNITS : Math.ceil(Number((amount * UNITS).toPrecision(15)));
}

export function fromUnits(units: number): number {
  return units / UNITS;
}

export function toolsUnder({ tools }: PolicyDocument, { tools: named = [], label }: TotalEntry): string[] {
  return Object.entries(tools).flatMap(([name, entry]) =>
    named.includes(name) || (label !== undefined && hasLabel(name, entry, label)) ? name : [],
  );
}

/** The expression that gives a tool's amount. A total with no `sum` counts calls. */
export function sumFor({ sum = '1' }: TotalEntry, tool: string): string | undefined {
  return typeof sum === 'string' ? sum : new Map(Object.entries(sum)).get(tool);
}

/** The totals that each tool's calls add to. */
export function compileTotals(document: PolicyDocument): Map<string, Total[]> {
  const byTool = new Map<string, Total[]>();
  for (const [name, entry] of Object.entries(document.totals)) {
    const tools = toolsUnder(document, entry).sort();
    const maxUnits = toUnits(entry.max);
    const common = { name, entry, maxUnits, windowMs: Math.ceil(entry.per), digest: digestOf({ name, entry, tools }) };
    for (const tool of tools) {
      const amountOf = compileExpression(sumFor(entry, tool) ?? 'null');
      const unitsOf = (input: unknown): number | undefined => {
        try {
          const value = amountOf(input);
          const amount = typeof value === 'bigint' || typeof value === 'number' ? Number(value) : NaN;
          // Whatever is past the limit by itself is equally past it, and this keeps each row a safe integer.
          return amount >= 0 && amount < Infinity ? Math.min(toUnits(amount), maxUnits + 1) : undefined;
        } catch {
          return undefined;
        }
      };
      byTool.set(tool, [...(byTool.get(tool) ?? []), { ...common, unitsOf }]);
    }
  }
  return byTool;
}

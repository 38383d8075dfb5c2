import { stringify } from 'yaml';

/** One of each common kind of condition. None holds for the usual request, so a decision evaluates them all. */
const CONDITIONS = [
  (n: number) => `input.path.endsWith(".x${n}")`,
  (n: number) => `input.path == "results/Secret-${n}.md"`,
  (n: number) => `input.content.contains("forbidden phrase ${n}")`,
  (n: number) => `input.path.startsWith("results/private-${n}/") && input.content != "public"`,
  (n: number) => `input.path in ["results/a-${n}", "results/b-${n}", "results/c-${n}"]`,
  (n: number) => `input.path.matches("^results/x${n}-[0-9]+[.]sh$")`,
  (n: number) => `input.content.size() > ${10_000 + n}`,
];
const THEN = ['refuse', 'approval', 'high_risk'];

/** A policy that lets `write_result` go unasked, under so many rules and a running total. */
export function policyWith(count: number): string {
  const rules = Array.from({ length: count }, (_, n) => ({
    when: CONDITIONS[n % CONDITIONS.length]?.(n),
    then: THEN[n % THEN.length],
  }));
  return stringify({
    mode: 'by_tier',
    tools: { write_result: { tier: 'auto', limits: { content: { maxLength: 50_000 } }, rules } },
    totals: { writes: { tools: ['write_result'], max: 1_000_000, per: '1d' } },
  });
}

/** No two are the same, so nothing that was worked out for one serves the next. */
export function inputOf(n: number): { path: string; content: string } {
  return { path: `results/notes/Note-${n}.md`, content: `Order ${n} was charged twice. Reverse the second payment.\n` };
}

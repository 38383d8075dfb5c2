export type Query = Record<string, string | string[] | undefined>;

export interface PageProps<Params = object> {
  params: Promise<Params>;
  searchParams: Promise<Query>;
}

const MAX_CHARS = 255;

/** An address can be mistyped or cut short. A page then shows what it would with that part left out. */
export function queryText(query: Query, name: string, maxChars = MAX_CHARS): string | undefined {
  const value = query[name];
  return (
    (typeof value === 'string' && value.replaceAll('\0', '').trim().slice(0, maxChars).toWellFormed()) || undefined
  );
}

export function queryChoice<Choice extends string>(
  query: Query,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  return choices.find((choice) => choice === query[name]);
}

export function queryCursor(query: Query): string | undefined {
  return queryText(query, 'cursor')?.match(/^\d{1,15}$/)?.[0];
}

export function queryNumber(query: Query, name: string): number | undefined {
  return Number(queryText(query, name)?.match(/^\d{1,9}$/)?.[0]) || undefined;
}

import { setImmediate } from 'node:timers/promises';
import { isJsonObject } from '@/lib/kernel/json';
import { LIMITS } from '@/lib/kernel/limits';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import type { Json, JsonObject } from '@/lib/kernel/tool';
import { plainName } from './column-names';
import { namesText } from './header';
import { membersOf, textOf } from './json-cells';
import { readJsonValues } from './json-values';
import { refuseTooManyColumns, refuseTooManyRows, ROWS_PER_TURN, type Row, type RowProblem, type Sheet } from './row';

/** Under one of these names a list holds the tickets, even beside a title of the export's own. */
const TICKET_LISTS = /^(tickets|issues|incidents|bugs|cases|工单|工單)$/i;

interface Item {
  value: Json;
  line?: number;
}

function isTicket(record: JsonObject): boolean {
  const members = membersOf(record);
  if (members.some(([name, value]) => TICKET_LISTS.test(name) && Array.isArray(value))) return false;
  return namesText({ number: 0, cells: members.flatMap(([name, value]) => (Array.isArray(value) ? [] : name)) });
}

/** A data frame's form, with a member for each column that holds its values by row number. */
function rowsOfColumns(record: JsonObject): Json[] | undefined {
  const columns = Object.entries(record);
  const isColumn = (value: unknown): boolean => typeof value === 'object' && value !== null && '0' in value;
  if (!namesText({ number: 0, cells: Object.keys(record) }) || !columns.every(([, value]) => isColumn(value)))
    return undefined;
  const rows = new Map<string, [string, Json | undefined][]>();
  for (const [name, column] of columns)
    for (const [row, value] of Object.entries(column as JsonObject))
      if (!rows.get(row)?.push([name, value])) rows.set(row, [[name, value]]);
  return [...rows.values()].map((members) => Object.fromEntries(members));
}

type Lists = [path: string, items: Json[]][];

/** The lists in an answer of an API, such as `{"result": […]}`, each under its path. */
function listsIn(value: Json | undefined, path: string[] = []): Lists {
  if (Array.isArray(value))
    return value.some(isJsonObject) || TICKET_LISTS.test(path.at(-1) ?? '') ? [[path.join('.'), value]] : [];
  if (!isJsonObject(value) || isTicket(value)) return [];
  return Object.entries(value).flatMap(([name, member]) => listsIn(member, [...path, name]));
}

/** The items in one of a file's values. Where there are none, the value is itself an item. */
function itemsIn({ value, line }: Item, isAlone: boolean): Lists {
  // Among other values, a list of texts is a row, as in JSON Lines that has a list on each line.
  if (Array.isArray(value)) return isAlone || value.every((each) => typeof each === 'object') ? [['', value]] : [];
  const rows = isAlone && isJsonObject(value) ? rowsOfColumns(value) : undefined;
  // A line that is no page of an API is one ticket, whatever lists it holds.
  return rows ? [['', rows]] : listsIn(value).filter(([path]) => !line || TICKET_LISTS.test(path));
}

/** A column for each member's name. Spellings of one name share a column, unless one object has both. */
function gatherColumns(): { names: string[]; cellsOf(record: JsonObject): string[] } {
  const names: string[] = [];
  const [byName, byPlainName] = [new Map<string, number[]>(), new Map<string, number[]>()];
  function placesOf(name: string): number[] {
    const known = byName.get(name);
    if (known) return known;
    const places = byPlainName.get(plainName(name)) ?? [];
    byPlainName.set(plainName(name), places);
    byName.set(name, places);
    return places;
  }
  return {
    names,
    cellsOf(record) {
      const cells: string[] = [];
      for (const [name, value] of membersOf(record).slice(0, LIMITS.importColumns + 1)) {
        const places = placesOf(name);
        let place = places.find((each) => cells[each] === undefined);
        if (place === undefined) places.push((place = names.push(textOf(name)) - 1));
        cells[place] = textOf(value);
      }
      return Array.from(cells, (cell) => cell ?? '');
    },
  };
}

async function sheetOf(name: string, items: Item[], unread: RowProblem[]): Promise<Result<Sheet>> {
  if (items.length > LIMITS.importRows) return refuseTooManyRows();
  // A list of lists is a table as a spreadsheet has it, with its header among the rows.
  const isTable = items.every(({ value }) => Array.isArray(value));
  const isTexts = items.every(({ value }) => typeof value === 'string');
  const { names, cellsOf } = gatherColumns();
  const [rows, problems]: [Row[], RowProblem[]] = [[], [...unread]];
  for (const [index, { value, line }] of items.entries()) {
    if (index % ROWS_PER_TURN === 0) await setImmediate();
    const number = line ?? index + 1;
    if (isTable) rows.push({ number, cells: (value as Json[]).map(textOf) });
    else if (isTexts) rows.push({ number, cells: cellsOf({ text: value }) });
    else if (isJsonObject(value)) rows.push({ number, cells: cellsOf(value) });
    else problems.push({ row: number, problem: refuse('invalid_input', 'import.notAnObject').problem });
    if (names.length > LIMITS.importColumns || names.length * rows.length > LIMITS.importJsonCells)
      return refuseTooManyColumns();
  }
  const header = isTable ? undefined : { number: 0, cells: names };
  return ok({ name, header, rows: rows.filter(({ cells }) => cells.some(Boolean)), problems });
}

/** Reads JSON or JSON Lines. Each list of objects is a sheet, and pages of an API that follow one another are joined. */
export async function readJson(text: string): Promise<Result<Sheet[]>> {
  const read = await readJsonValues(text);
  if (!read.ok) return read;
  const { values, problems } = read.value;

  const lists = new Map<string, Item[]>();
  function add(path: string, item: Item): void {
    if (!lists.get(path)?.push(item)) lists.set(path, [item]);
  }
  for (const [index, item] of values.entries()) {
    if (index % ROWS_PER_TURN === 0) await setImmediate();
    const found = itemsIn(item, values.length === 1);
    if (found.length === 0) add('', item);
    for (const [path, items] of found) for (const value of items) add(path, { value });
  }

  const sheets: Sheet[] = [];
  for (const [path, items] of lists) {
    const sheet = await sheetOf(path, items, problems);
    if (!sheet.ok) return sheet;
    sheets.push(sheet.value);
  }
  const unread = problems[0]?.problem;
  return sheets.length === 0 && unread ? { ok: false, problem: unread } : ok(sheets);
}

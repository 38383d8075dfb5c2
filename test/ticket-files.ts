import { describeProblem } from '@/lib/kernel/problem';
import { readTicketFile, type TicketFileOptions } from '@/lib/tickets/file/read';
import { must, refusal } from './installation';

/** A file's tickets, own columns and problems, in forms that are easy to compare. */
export async function read(content: string | Buffer, options?: TicketFileOptions) {
  const file = await must(readTicketFile(Buffer.from(content), options));
  return {
    columns: file.columns,
    sheets: file.sheets,
    tickets: file.tickets.map(({ ticket }) => ticket),
    own: file.tickets.map(({ own }) => Object.fromEntries(own.cells.map((cell, index) => [own.names[index], cell]))),
    rows: file.tickets.map(({ row }) => row),
    problems: file.problems.map(({ row, problem }) => `${row}: ${describeProblem(problem, 'test').detail}`),
  };
}

export function refused(content: string | Buffer, options?: TicketFileOptions) {
  return refusal(readTicketFile(Buffer.from(content), options), 'invalid_input');
}

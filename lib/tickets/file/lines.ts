/** The line, counted from 1 as an editor counts it, on which a position in the text lies. */
export function lineAt(text: string, position: number): number {
  const lineEnd = /\r\n?|\n/g;
  let line = 1;
  while (lineEnd.test(text) && lineEnd.lastIndex <= position) line += 1;
  return line;
}

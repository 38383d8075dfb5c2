import { html, raw } from 'hono/html';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';

/** Made by the `html` tag, which escapes every value that goes into it. */
export type Html = ReturnType<typeof html>;

type Cell = Html | string | number | undefined;

const STYLE = `
:root { color-scheme: light dark; --line: #8884; --pass: #116b37; --fail: #ac231b; }
@media (prefers-color-scheme: dark) { :root { --pass: #6fd597; --fail: #ff9a91; } }
body { font: 15px/1.6 system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif; max-width: 60rem; margin: 2.5rem auto; padding: 0 1.25rem; }
h1 { font-size: 1.6rem; margin: 0; } h2 { font-size: 1.2rem; margin: 2.5rem 0 .5rem; padding-top: 1rem; border-top: 2px solid var(--line); } h3 { font-size: 1rem; margin: 1.5rem 0 .4rem; }
table { border-collapse: collapse; width: 100%; font-size: 14px; } .dense table { font-size: 12px; table-layout: fixed; }
th, td { text-align: left; vertical-align: top; padding: .4rem .6rem; border: 1px solid var(--line); white-space: pre-wrap; } td { overflow-wrap: anywhere; min-width: 4.5rem; }
th { background: #8881; font-weight: 600; } th[scope=row] { width: 11rem; }
td a { display: inline-block; padding: .2rem 0; min-height: 24px; box-sizing: border-box; }
pre { padding: .75rem; background: #8881; border-radius: 6px; white-space: pre-wrap; overflow-wrap: anywhere; }
.pass { color: var(--pass); font-weight: 600; } .fail { color: var(--fail); font-weight: 600; } .lead { font-size: 1.15rem; } .quiet { opacity: .75; }
@media (max-width: 40rem) { table { font-size: 12px; } th, td { padding: .3rem; min-width: 3rem; overflow-wrap: anywhere; } th[scope=row] { width: 6rem; } }
`;

/** People's text, with whatever is invisible in it spelt out. */
function visible(cell: Cell): Cell {
  if (typeof cell !== 'string') return cell;
  return findHiddenCharacters(cell).reduceRight(
    (text, { start, end, codePoint }) => `${text.slice(0, start)}<${codePoint}>${text.slice(end)}`,
    cell,
  );
}

export function facts(rows: [label: string, value: Cell][]): Html {
  return html`<table>
    ${rows.map(
      ([label, value]) =>
        html`<tr>
          <th scope="row">${label}</th>
          <td>${visible(value)}</td>
        </tr>`,
    )}
  </table>`;
}

export function table(head: string[], rows: Cell[][]): Html {
  const body = rows.map(
    (row) =>
      html`<tr>
        ${row.map((cell) => html`<td>${visible(cell)}</td>`)}
      </tr>`,
  );
  return html`<table>
    <tr>
      ${head.map((label) => html`<th scope="col">${label}</th>`)}
    </tr>
    ${body}
  </table>`;
}

/** One file that needs no server, no script and no network. */
export async function page(lang: string, title: string, body: Html): Promise<string> {
  return String(
    await html`<!doctype html>
      <html lang="${lang}">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width" />
          <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
          <title>${title}</title>
          <style>
            ${raw(STYLE)}
          </style>
        </head>
        <body>
          ${body}
        </body>
      </html>`,
  );
}

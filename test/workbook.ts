import { strToU8, zipSync } from 'fflate';

/** A text, a number, or the inside of a `<c>` element from its attributes on. */
type Cell = string | number | null | { xml: string };

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function cellXml(cell: Cell, address: string) {
  if (cell === null) return '';
  if (typeof cell === 'object') return `<c r="${address}" ${cell.xml}</c>`;
  if (typeof cell === 'number') return `<c r="${address}"><v>${cell}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${cell.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</t></is></c>`;
}

function sheetXml(rows: Cell[][]) {
  const xml = rows.map((cells, index) => {
    const inner = cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${index + 1}`));
    return `<row r="${index + 1}">${inner.join('')}</row>`;
  });
  return `<worksheet ${MAIN}><sheetData>${xml.join('')}</sheetData></worksheet>`;
}

/** An xlsx file with these sheets, of up to 26 columns. Style 1 is a date and a time. */
export function workbook(sheets: Record<string, Cell[][]>) {
  const each = (xml: (name: string, id: number) => string) =>
    Object.keys(sheets)
      .map((name, index) => xml(name, index + 1))
      .join('');
  const parts: Record<string, string> = {
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="rId${id}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, id) => `<Relationship Id="rId${id}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}</Relationships>`,
    'xl/styles.xml': `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, index) => [`xl/worksheets/sheet${index + 1}.xml`, sheetXml(rows)]),
    ),
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))));
}

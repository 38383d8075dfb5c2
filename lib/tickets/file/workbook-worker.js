// Reads an xlsx workbook. It is plain JavaScript because a thread loads it as it is, from the source or from the bundle.
import { parentPort, workerData } from 'node:worker_threads';
import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';

const { bytes, unpackedBytes, rowsPerPiece } = workerData;

/** The reader unpacks each part into as many bytes as the archive declares, so their sum bounds its memory. */
function declaredBytes() {
  let sum = 0;
  unzipSync(bytes, { filter: ({ name, originalSize }) => void (sum += /\.(xml|rels)$/.test(name) ? originalSize : 0) });
  return sum;
}

/** As a spreadsheet shows it: to 15 digits, and as `1.23E+17` where further digits have been lost. */
function parseNumber(written) {
  if (/^-?\d+$/.test(written)) return written;
  const number = Number(Number(written).toPrecision(15));
  return Math.abs(number) < 1e15 ? String(number) : number.toExponential(14).toUpperCase();
}

function textOf(value) {
  if (!(value instanceof Date)) return String(value ?? '');
  // A cell's time has no zone, and is stored as a fraction of a day that can fall just short of its second.
  const time = new Date(Math.round(value.getTime() / 1000) * 1000).toJSON() ?? '';
  return time.replace(/(T00:00:00)?\.000Z$/, '').replace('T', ' ');
}

/** Rows travel as pieces of JSON, so that the main thread can take them in a little at a time. */
function piecesOf(data) {
  const rows = data.flatMap((values, index) => {
    const cells = values.slice(0, values.findLastIndex((value) => value !== null) + 1).map(textOf);
    return cells.length > 0 ? [{ number: index + 1, cells }] : [];
  });
  const pieces = [];
  for (let at = 0; at < rows.length; at += rowsPerPiece) pieces.push(JSON.stringify(rows.slice(at, at + rowsPerPiece)));
  return pieces;
}

if (declaredBytes() > unpackedBytes) parentPort.postMessage('too large');
else {
  const sheets = await readWorkbook(bytes, { parseNumber });
  parentPort.postMessage(sheets.map(({ sheet, data }) => ({ name: sheet, pieces: piecesOf(data) })));
}

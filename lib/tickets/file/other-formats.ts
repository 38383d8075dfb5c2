import { refuse, type Refusal } from '@/lib/kernel/problem';

/** The first bytes, in hex, of what people pick by mistake. An xlsx workbook is a zip archive. */
const SIGNATURES = { zip: '504b0304', xls: 'd0cf11e0', gzip: '1f8b', pdf: '255044462d' };

// A bracket alone is not enough: a title such as "[Export] Open tickets" starts with one too.
const JSON_START = /^\s*(\{\s*["}]|\[\s*["[{\]])/;
const MARKUP_START = /^\s*<(\?xml|!doctype|html|table|meta)\b/i;

export function refuseContainer(bytes: Buffer): Refusal | undefined {
  const start = bytes.toString('hex', 0, 8);
  const format = Object.entries(SIGNATURES).find(([, signature]) => start.startsWith(signature))?.[0];
  return format === undefined ? undefined : refuseFormat(format);
}

/** Text that is no table. Several helpdesks export HTML under the name `.xls`. */
export function refuseMarkup(text: string): Refusal | undefined {
  if (JSON_START.test(text)) return refuseFormat('json');
  return MARKUP_START.test(text) ? refuseFormat('markup') : undefined;
}

function refuseFormat(format: string): Refusal {
  return refuse('invalid_input', 'import.otherFormat', { format });
}

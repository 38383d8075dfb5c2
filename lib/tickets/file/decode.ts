import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { lineAt } from './lines';

/** chardet takes about half a second for each megabyte, and blocks while it does. */
const SAMPLE_BYTES = 32 * 1024;
const SURE_CONFIDENCE = 50;

// For single-byte encodings chardet scores the language of the ASCII letters, which says little about the other bytes.
const MULTI_BYTE = /^(UTF-|GB18030|Big5|Shift_JIS|EUC-)/;

/** What Chinese, UTF-8 or another code page looks like when it is read as Windows-1252. */
const GARBLED = /[¡-ÿ]{3}|[¢-ª¬-º¼-¾][À-ÿ]|[¤¦§¨ª¬¯±³¶¸¹][A-Za-z]|[a-z][À-ÞŽŠŒŸ]|[ÂÃ][\u00a0-¿]|â€/;

export interface DecodedText {
  text: string;
  encoding: string;
}

/** Decodes the bytes, and refuses where the outcome could be garbled text. */
export function decodeText(bytes: Buffer, named?: string): Result<DecodedText> {
  const { encoding, sure } = named?.trim() ? { encoding: named.trim(), sure: true } : detect(bytes);
  const values = { encoding: echo(encoding, 40) };
  if (!iconv.encodingExists(encoding)) return refuse('invalid_input', 'import.unknownEncoding', values);

  const text = iconv.decode(bytes, encoding);
  // A wrong guess of UTF-16 would turn control bytes into letters.
  if (isBinary(sure ? text : bytes.toString('latin1', 0, SAMPLE_BYTES)))
    return refuse('invalid_input', 'import.binary');
  if (!sure && (encoding !== 'windows-1252' || GARBLED.test(text))) {
    return refuse('invalid_input', 'import.unsureEncoding', values);
  }
  const damage = text.indexOf('\ufffd');
  // In valid UTF-8 a replacement character is what the file really says, and no other encoding would mend it.
  if (damage >= 0 && !(/^utf-?8$/i.test(encoding) && isUtf8(bytes))) {
    return refuse('invalid_input', 'import.wrongEncoding', { ...values, line: lineAt(text, damage) });
  }
  return ok({ text, encoding });
}

function detect(bytes: Buffer): { encoding: string; sure: boolean } {
  // chardet ranks Latin-1 above UTF-8 for English with fewer than four other characters.
  if (isUtf8(bytes)) return { encoding: 'UTF-8', sure: true };
  // Encodings differ only outside ASCII, so the sample starts at the line where that first matters.
  const start = bytes.lastIndexOf('\n', bytes.toString('latin1').search(/[\x80-\xff]/)) + 1;
  const [{ name, confidence } = { name: 'UTF-8', confidence: 0 }] = analyse(
    bytes.subarray(start, start + SAMPLE_BYTES),
  );
  return {
    // Windows-1252 is Latin-1 plus the curly quotes and the euro sign, which may come after the sample.
    encoding: name === 'ISO-8859-1' ? 'windows-1252' : name,
    sure: MULTI_BYTE.test(name) && confidence >= SURE_CONFIDENCE,
  };
}

/** One stray control character spoils only its row. Pictures and databases are full of them. */
function isBinary(text: string): boolean {
  const start = text.slice(0, 4096);
  const controls = start.match(/[^\P{Cc}\t-\r\x1b\x7f-\x9f]/gu)?.length ?? 0;
  return controls > 2 + start.length / 50;
}

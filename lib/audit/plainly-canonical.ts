// Parsing an event and writing it out again takes several times as long as hashing it. Nearly every line of an export is
// already in its RFC 8785 form, which one pass over the text can show.

/** Text without these is written in one way only, and ends at the next quotation mark. */
const NEEDS_ESCAPE = /[\\\u0000-\u001f]/;
/** A number of up to 15 digits, no closer to zero than a millionth, is written as it is read. */
const WORD_OR_NUMBER = /-?(?:0|[1-9]\d{0,8})\.\d{0,5}[1-9]|0|-?[1-9]\d{0,14}|true|false|null/y;
const MAX_DEPTH = 64;

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/** Each function below answers where its value ends, or this. No value ends where the text begins. */
const DOUBT = 0;

function endOfText(text: string, at: number): number {
  return text.charCodeAt(at) === QUOTE ? text.indexOf('"', at + 1) + 1 : DOUBT;
}

/** Whether the name whose quotation mark is at `first` sorts before the one at `second`. */
function precedes(text: string, first: number, second: number): boolean {
  for (let offset = 1; ; offset++) {
    const one = text.charCodeAt(first + offset);
    const other = text.charCodeAt(second + offset);
    if (other === QUOTE) return false;
    if (one === QUOTE) return true;
    if (one !== other) return one < other;
  }
}

function endOfObject(text: string, at: number, depth: number): number {
  if (text.charCodeAt(at + 1) === CLOSE_OBJECT) return at + 2;
  for (let name = at + 1, previous = name; ;) {
    const colon = endOfText(text, name);
    if (colon === DOUBT || text.charCodeAt(colon) !== COLON) return DOUBT;
    if (previous !== name && !precedes(text, previous, name)) return DOUBT;
    const end = endOfValue(text, colon + 1, depth);
    if (end === DOUBT) return DOUBT;
    if (text.charCodeAt(end) !== COMMA) return text.charCodeAt(end) === CLOSE_OBJECT ? end + 1 : DOUBT;
    previous = name;
    name = end + 1;
  }
}

function endOfList(text: string, at: number, depth: number): number {
  if (text.charCodeAt(at + 1) === CLOSE_LIST) return at + 2;
  for (let end = at; ;) {
    end = endOfValue(text, end + 1, depth);
    if (end === DOUBT) return DOUBT;
    if (text.charCodeAt(end) !== COMMA) return text.charCodeAt(end) === CLOSE_LIST ? end + 1 : DOUBT;
  }
}

function endOfValue(text: string, at: number, depth: number): number {
  if (depth > MAX_DEPTH) return DOUBT;
  switch (text.charCodeAt(at)) {
    case QUOTE:
      return endOfText(text, at);
    case OPEN_OBJECT:
      return endOfObject(text, at, depth + 1);
    case OPEN_LIST:
      return endOfList(text, at, depth + 1);
    default:
      WORD_OR_NUMBER.lastIndex = at;
      return WORD_OR_NUMBER.test(text) ? WORD_OR_NUMBER.lastIndex : DOUBT;
  }
}

/** True only of JSON in its RFC 8785 form. False proves nothing: it also gives up at an escape or a long number. */
export function isPlainlyCanonical(text: string): boolean {
  return text !== '' && !NEEDS_ESCAPE.test(text) && text.isWellFormed() && endOfValue(text, 0, 0) === text.length;
}

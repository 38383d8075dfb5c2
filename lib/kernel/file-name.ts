import { findHiddenCharacters } from './hidden-characters';

const FORBIDDEN_CHARACTER = /[<>:"/\\|?*\p{Cc}]/u;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;

/** Whether Linux, macOS and Windows would all keep a file under exactly this name, and a person could read it. */
export function isPortableFileName(name: string, maxBytes: number): boolean {
  // The compatibility form is checked too, because some systems turn a full-width slash or dot into the real one.
  const plain = name.normalize('NFKC');
  return (
    name !== '' &&
    new TextEncoder().encode(name).length <= maxBytes &&
    name === name.normalize('NFC') &&
    !FORBIDDEN_CHARACTER.test(name) &&
    !/[/\\\u2044\u2215\u29f8\u29f9]|^\s|[\s.]$/.test(plain) &&
    !WINDOWS_DEVICE.test(plain) &&
    findHiddenCharacters(name).length === 0
  );
}

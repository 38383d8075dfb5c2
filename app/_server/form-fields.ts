/** Reads a posted form. Whether a value will do is for the verb's schema to say. */
export interface FormFields {
  /** As it was typed, with the browser's CRLF turned back into LF. An empty field is `undefined`. */
  text(name: string): string | undefined;
  /** Each value of a field that repeats, such as a group of checkboxes. */
  list(name: string): string[];
  /** Text that is no number stays text, so that the refusal can say so. */
  number(name: string): number | string | undefined;
  /** Text that is no JSON stays text, so that the refusal can say so. */
  json(name: string): unknown;
  checked(name: string): boolean;
  file(name: string): File | undefined;
  /** Each file of a field that takes several. */
  files(name: string): File[];
}

export function formFields(data: FormData | URLSearchParams): FormFields {
  const list = (name: string): string[] =>
    data.getAll(name).flatMap((value) => (typeof value === 'string' && value ? [value.replaceAll('\r\n', '\n')] : []));
  // A file input that was left alone still sends a part: an empty one with no name of its own.
  const files = (name: string): File[] =>
    data
      .getAll(name)
      .filter((value) => value instanceof File)
      .filter((file) => file.size > 0 || !['', 'blob', 'undefined'].includes(file.name));

  return {
    list,
    text: (name) => list(name)[0],
    number(name) {
      const [value] = list(name);
      return value?.trim() && Number.isFinite(Number(value)) ? Number(value) : value;
    },
    json(name) {
      const [value = ''] = list(name);
      try {
        return JSON.parse(value) as unknown;
      } catch {
        return value;
      }
    },
    checked: (name) => data.has(name),
    files,
    file: (name) => files(name)[0],
  };
}

const LOOK_ALIKES = {
  space: /^[ -]*[\u00a0\u3000]|(?:^[ -]*|[{,] *)\w+:[\u00a0\u3000]/,
  fence: /^```/,
  lineEnd: /\r(?!$)/,
  colon: /(?:^[ -]*|[{,] *)\w+\uff1a/,
};

/**
 * The first line whose syntax has a no-break space, as text from a web page does, or a full-width space or colon, as a
 * Chinese keyboard types; or that is a Markdown fence, or has an old Mac's line ends. YAML takes them for text, so its own complaint is about something else.
 */
export function findLookAlike(yaml: string): { line: number; kind: string } | undefined {
  for (const [index, line] of yaml.split('\n').entries()) {
    const kind = Object.entries(LOOK_ALIKES).find(([, pattern]) => pattern.test(line))?.[0];
    if (kind) return { line: index + 1, kind };
  }
  return undefined;
}

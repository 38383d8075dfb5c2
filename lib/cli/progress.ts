const ON_TERMINAL_MS = 200;
const IN_A_FILE_MS = 2000;

export interface Progress {
  show(stage: string, count: number): void;
  end(): void;
}

/** Shows on standard error how far a long job is. A job that ends at once shows nothing. */
export function startProgress(did = 'Checked'): Progress {
  const { isTTY } = process.stderr;
  let shownAt = performance.now();
  let shown = false;
  return {
    show(stage, count) {
      if (performance.now() - shownAt < (isTTY ? ON_TERMINAL_MS : IN_A_FILE_MS)) return;
      shownAt = performance.now();
      shown = true;
      const line = `${did} ${count.toLocaleString('en')} ${stage}…`;
      process.stderr.write(isTTY ? `\r\x1b[K${line}` : `${line}\n`);
    },
    end() {
      if (shown && isTTY) process.stderr.write('\r\x1b[K');
    },
  };
}

import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState } from 'react';
import type { ShownProblem } from '@/components/ui/form-state';
import { useNoAnswer } from '@/components/ui/use-no-answer';
import type { Progress } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import type { TicketFileOptions } from '@/lib/tickets/file/read';
import { sendFile, type ImportSummary, type Reading } from './exchange';

export interface Import {
  file?: File;
  options: TicketFileOptions;
  /** The latest preview. It stays while the next one is made. */
  reading: Reading;
  busy?: { storing: boolean } & Partial<Progress>;
  stored?: ImportSummary;
  /** Starts afresh, with another file or with none. */
  choose(file?: File): void;
  change(options: TicketFileOptions): void;
  store(): void;
}

/** One file's way from its preview to being stored. Only the answer to the latest request is ever shown. */
export function useImport(): Import {
  const t = useTranslations();
  const noAnswer = useNoAnswer({ detail: t('importer.lost.detail'), next: t('importer.lost.next') });
  const [state, setState] = useState<Omit<Import, 'choose' | 'change' | 'store'>>({ options: {}, reading: {} });
  const latest = useRef<AbortController>(undefined);
  useEffect(() => () => latest.current?.abort(), []);

  async function send(file: File, options: TicketFileOptions, storing: boolean, shown: Reading): Promise<void> {
    const { signal } = (latest.current = new AbortController());
    const show = (more: Partial<typeof state>): void => {
      if (!signal.aborted) setState({ file, options, reading: shown, ...more });
    };
    show({ busy: { storing } });
    const reading = await sendFile({
      file,
      options,
      store: storing,
      signal: storing ? undefined : signal,
      onProgress: (progress) => show({ busy: { storing, ...progress } }),
    }).catch((): Reading => noAnswer());
    show(storing ? { reading: { ...shown, problem: reading.problem }, stored: reading.summary } : { reading });
  }

  return {
    ...state,
    choose(file) {
      latest.current?.abort();
      if (file && file.size <= LIMITS.importBytes) return void send(file, {}, false, {});
      // The server would refuse it too, but only after the browser had begun to send it.
      const problem: ShownProblem | undefined = file && {
        code: 'too_large',
        title: t('codes.too_large'),
        detail: t('problems.import.tooLarge.detail', { size: file.size, limit: LIMITS.importBytes }),
        next: t('problems.import.tooLarge.next'),
      };
      setState({ options: {}, reading: { problem } });
    },
    change(options) {
      latest.current?.abort();
      if (state.file) void send(state.file, { ...state.options, ...options }, false, state.reading);
    },
    store() {
      if (state.file) void send(state.file, state.options, true, { ...state.reading, problem: undefined });
    },
  };
}

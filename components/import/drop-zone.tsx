import { clsx } from 'clsx';
import { FileUp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useId, useRef, useState, type ReactNode } from 'react';
import { buttonClass } from '@/components/ui/button';

/** The file input covers the whole zone, so the browser itself takes a click, a key or a dropped file. */
export function DropZone({ onFile }: { onFile(file?: File): void }): ReactNode {
  const t = useTranslations('importer');
  const hintId = useId();
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);

  function take(): void {
    const file = input.current?.files?.[0];
    if (!file || !input.current) return;
    // Emptied, so that the same file can be chosen again once it has been mended.
    input.current.value = '';
    onFile(file);
  }
  // A file may have been chosen before the page had its scripts.
  const takeEarly = useEffectEvent(take);
  useEffect(() => takeEarly(), []);

  return (
    <div
      className={clsx(
        'relative flex flex-col items-center rounded-xl border-2 border-dashed px-6 py-12 text-center outline-offset-2 outline-accent transition-colors has-focus-visible:outline-2',
        over ? 'border-accent bg-accent-soft' : 'border-line-strong bg-subtle hover:border-control',
      )}
    >
      <FileUp aria-hidden className="mb-3 size-7 text-muted" />
      <p className="text-[15px] font-semibold">{t('drop')}</p>
      <div id={hintId} className="mt-1 max-w-lg space-y-1 text-pretty text-muted">
        <p>{t('formats')}</p>
        <p>{t('helpdesks')}</p>
      </div>
      <span aria-hidden className={clsx(buttonClass({ variant: 'primary', size: 'lg' }), 'mt-5')}>
        {t('choose')}
      </span>
      <input
        ref={input}
        type="file"
        aria-label={t('choose')}
        aria-describedby={hintId}
        accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.json,.jsonl,.ndjson"
        className="absolute inset-0 size-full cursor-pointer opacity-0"
        onChange={take}
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={() => setOver(false)}
      />
    </div>
  );
}

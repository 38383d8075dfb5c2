import { useTranslations } from 'next-intl';
import { useRef, type ReactNode } from 'react';
import { Button } from './button';
import { KEEP_SENSITIVE, type SensitiveWarning } from './form-state';
import { Notice } from './notice';

interface SensitiveNoticeProps {
  warning: SensitiveWarning;
  className?: string;
}

/** Neither button submits by itself, so that Enter in a field never stands for "save it as it is". */
export function SensitiveNotice({ warning: { kind, madeUp }, className }: SensitiveNoticeProps): ReactNode {
  const t = useTranslations('lab.sensitive');
  const answer = useRef<HTMLInputElement>(null);

  function send(keep: boolean): void {
    const { current: field } = answer;
    if (!field?.form) return;
    for (const [name, value] of Object.entries(keep ? {} : madeUp))
      Object.assign(field.form.elements.namedItem(name) ?? {}, { value });
    // The answer is for this one sending, and not for whatever is typed next.
    field.disabled = !keep;
    field.form.requestSubmit();
    field.disabled = true;
  }

  return (
    <Notice role="alert" tone="warning" title={t('title', { kind })} className={className}>
      <input ref={answer} type="hidden" name={KEEP_SENSITIVE} value="yes" disabled />
      <p>{t('text')}</p>
      <p className="pt-1 text-soft">{t('offer')}</p>
      <p className="max-h-28 overflow-y-auto rounded-md border bg-surface px-2.5 py-1.5 whitespace-pre-wrap">
        {Object.values(madeUp).join('\n')}
      </p>
      <div className="flex flex-wrap gap-2 pt-1.5">
        <Button variant="primary" size="sm" onClick={() => send(false)}>
          {t('use')}
        </Button>
        <Button size="sm" onClick={() => send(true)}>
          {t('keep')}
        </Button>
      </div>
    </Notice>
  );
}

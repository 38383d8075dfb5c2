import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Textarea } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';
import { LIMITS } from '@/lib/kernel/limits';

interface ExposureNoticeProps {
  agent: string;
  tool: string;
  since: string;
  /** Given to those who may clear it. */
  clear?: FormAction<unknown>;
}

export function ExposureNotice({ agent, tool, since, clear }: ExposureNoticeProps): ReactNode {
  const t = useTranslations('manifest.exposed');
  const label = t('clearAgent', { agent });
  return (
    <Notice
      tone="warning"
      title={t('title', { agent })}
      action={
        clear && (
          <FormDialog
            trigger={<Button size="sm">{label}</Button>}
            title={label}
            description={t('clearHint')}
            action={clear}
            values={{ agent }}
            submitLabel={t('clear')}
          >
            <Field label={t('reason')}>
              <Textarea name="reason" required maxLength={LIMITS.reasonChars} />
            </Field>
          </FormDialog>
        )
      }
    >
      <p>{t.rich('detail', { tool, time: () => <Time at={since} /> })}</p>
    </Notice>
  );
}

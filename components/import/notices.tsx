import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Forecast } from '@/lib/workflow/preview-import';
import type { ImportSummary, Some } from './exchange';

const FITTING_SHARE = 2 / 3;

function listed({ count, first }: Some<number>): { count: number; rows: string } {
  return { count, rows: first.join(', ') + (count > first.length ? '…' : '') };
}

/** What a person should know about the rows that are taken. */
export function RowNotices({ masked, repeats }: Pick<ImportSummary, 'masked' | 'repeats'>): ReactNode {
  const t = useTranslations('importer');
  return (
    <>
      {masked.count > 0 && (
        <Notice tone="warning" title={t('masked', listed(masked))}>
          {t('maskedNext', listed(masked))}
        </Notice>
      )}
      {repeats.count > 0 && <Notice title={t('repeats', listed(repeats))}>{t('repeatsNext', listed(repeats))}</Notice>}
    </>
  );
}

/** Whether running the file now would fill the inbox with stops. */
export function rulesFitBadly(forecast: Forecast | undefined): forecast is Forecast {
  return forecast !== undefined && forecast.classified < forecast.tried * FITTING_SHARE;
}

export function RulesNotice({ forecast, stored }: { forecast?: Forecast; stored?: boolean }): ReactNode {
  const t = useTranslations('importer');
  if (!rulesFitBadly(forecast)) return null;
  return (
    <Notice
      tone="warning"
      title={t('rules', { ...forecast })}
      action={
        stored && (
          <ButtonLink href="/rules" variant="primary">
            {t('toRules')}
          </ButtonLink>
        )
      }
    >
      {t(stored ? 'rulesNow' : 'rulesNext')}
    </Notice>
  );
}

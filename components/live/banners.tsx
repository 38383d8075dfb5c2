import { OctagonPause, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useActorName } from '@/components/text/actor-name';
import { Inert } from '@/components/text/inert';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { Time } from '@/components/ui/time';
import { LIMITS } from '@/lib/kernel/limits';
import type { Halt } from '@/lib/kernel/records';

export interface Conditions {
  halts: Halt[];
  mode: string;
  /** The writing tools that need no approval. */
  automatic: string[];
  /** The connectors' tools that are absent until an admin accepts their new definitions. */
  changed: string[];
}

const BANNER = 'flex shrink-0 flex-wrap items-center gap-x-2.5 gap-y-1 border-b px-4 py-2 text-[13px]';

function Caution({ href, link, children }: { href: string; link: string; children: ReactNode }): ReactNode {
  return (
    <div className={`${BANNER} border-warning-line bg-warning-soft`}>
      <TriangleAlert aria-hidden className="size-4 shrink-0 text-warning" />
      <p className="min-w-0 flex-1 wrap-anywhere">
        {children}{' '}
        <Link href={href} prefetch={false} className="link">
          {link}
        </Link>
      </p>
    </div>
  );
}

/** What makes the workspace behave unusually, above every page for as long as it lasts. */
export function Banners({
  conditions: { halts, mode, automatic, changed },
  lift,
}: {
  conditions: Conditions;
  lift?: FormAction<unknown>;
}): ReactNode {
  const t = useTranslations('banners');
  const nameOf = useActorName();
  return (
    <>
      {halts.map(({ agent, by, reason, at }) => (
        <div key={agent?.id ?? ''} role="status" className={`${BANNER} border-danger-line bg-danger-soft`}>
          <OctagonPause aria-hidden className="size-4 shrink-0 text-danger" />
          <p className="min-w-0 flex-1 basis-56">
            <strong className="font-semibold text-danger">
              {agent ? t('haltedOne', { agent: agent.name }) : t('haltedAll')}
            </strong>{' '}
            <Inert text={t('haltedBy', { by: nameOf(by), reason })} /> · <Time at={at} />
          </p>
          {lift && (
            <FormDialog
              trigger={<Button size="sm">{t('lift')}</Button>}
              title={t('liftTitle')}
              description={t('liftDescription')}
              action={lift}
              values={{ agent: agent?.name }}
              submitLabel={t('lift')}
            >
              <Field label={t('liftReason')}>
                <Input name="reason" maxLength={LIMITS.reasonChars} />
              </Field>
            </FormDialog>
          )}
        </div>
      ))}
      {mode !== 'confirm_writes' && (
        <Caution href="/policy" link={t('seePolicy')}>
          {mode === 'read_only' ? t('readOnly') : t('byTier', { count: automatic.length, tools: automatic.join(', ') })}
        </Caution>
      )}
      {changed.length > 0 && (
        <Caution href="/connectors" link={t('seeDifference')}>
          {t('toolsChanged', { count: changed.length, tool: changed[0] ?? '' })}
        </Caution>
      )}
    </>
  );
}

import { LoaderCircle } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { actionHref, hrefOf } from '@/components/links';
import { CheckLine } from '@/components/review/check-line';
import { ReasonDialog } from '@/components/review/reason-dialog';
import { FindingText } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Copyable } from '@/components/ui/copy';
import { Facts } from '@/components/ui/facts';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { Report } from '@/lib/audit/report';
import type { Flaw } from '@/lib/log/chain-check';

export function Verifying(): ReactNode {
  const t = useTranslations('log');
  return (
    <p role="status" className="flex items-center gap-2.5 rounded-lg border bg-subtle px-3 py-5 text-soft">
      <LoaderCircle aria-hidden className="size-4 animate-spin" />
      {t('verifying')}
    </p>
  );
}

function FlawRow({ flaw, acknowledge }: { flaw: Flaw; acknowledge?: FormAction<unknown> }): ReactNode {
  const t = useTranslations('log');
  const { file, seq, actionId } = flaw;
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-1.5 border-t px-3.5 py-2 first:border-t-0">
      <p className="min-w-0 flex-1 basis-72">
        <FindingText finding={flaw} />
      </p>
      {seq !== undefined && (
        <Link
          href={`${hrefOf('/log/events', { cursor: seq + 1 })}#event-${seq}`}
          prefetch={false}
          className="link text-[13px] text-muted"
        >
          {t('toEvent', { seq })}
        </Link>
      )}
      {actionId && (
        <Link href={actionHref(actionId)} prefetch={false} className="link text-[13px] text-muted">
          {t('toAction')}
        </Link>
      )}
      {file && acknowledge && (
        <ReasonDialog
          kind="acknowledge"
          size="sm"
          action={acknowledge}
          values={{ path: file.path, digest: file.digest ?? undefined }}
        >
          <Facts
            rows={[
              [
                t('file'),
                <code key="">
                  <Inert text={file.path} />
                </code>,
              ],
              [t('digestNow'), <code key="">{file.digest ?? t('noFile')}</code>],
            ]}
          />
        </ReasonDialog>
      )}
    </li>
  );
}

function Reach({ report: { events, signed, witnessed } }: { report: Report }): ReactNode {
  const t = useTranslations('log.reach');
  return (
    <Panel title={t('title')}>
      <ul className="space-y-2.5">
        <CheckLine verdict={signed ? 'pass' : 'warn'}>
          {signed ? t.rich('signed', { seq: signed.seq, time: () => <Time at={signed.at} /> }) : t('unsigned')}
          {signed && (
            <span className="block text-[13px] text-muted">
              {t('key')} <Copyable text={signed.publicKey} what={t('key')} />
            </span>
          )}
        </CheckLine>
        <CheckLine verdict={witnessed ? 'pass' : 'warn'}>
          {witnessed
            ? t.rich('witnessed', {
                seq: witnessed.seq,
                later: Math.max(0, events - witnessed.seq),
                time: () => <Time at={witnessed.at} />,
              })
            : t('unwitnessed')}
          <span className="block text-[13px] text-muted">
            {t.rich(witnessed ? 'again' : 'how', {
              code: (command) => <code className="rounded bg-hover px-1 text-ink">{command}</code>,
            })}
          </span>
        </CheckLine>
      </ul>
    </Panel>
  );
}

interface VerdictProps {
  report: Report;
  /** When it was checked, unless that was just now. `again` is then the way to check afresh. */
  at?: number;
  again: ReactNode;
  acknowledge?: FormAction<unknown>;
}

export function Verdict({ report, at, again, acknowledge }: VerdictProps): ReactNode {
  const t = useTranslations('log');
  const { verdict, events, flaws, unlisted } = report;
  const onlyFiles = flaws.every(({ id, file }) => file ?? id === 'verify.fileUnsettled');
  return (
    <>
      <Notice
        role="status"
        tone={verdict === 'intact' ? 'success' : 'danger'}
        title={t(`${verdict}.title`, { events, count: flaws.length + unlisted })}
        action={at !== undefined && again}
      >
        <p>{t(verdict === 'intact' ? 'intact.what' : onlyFiles ? 'broken.files' : 'broken.record')}</p>
        <p>{at === undefined ? t('checkedNow') : t.rich('long.checkedAt', { time: () => <Time at={at} /> })}</p>
      </Notice>
      {flaws.length > 0 && (
        <Panel flush title={t('flaws')} aside={unlisted > 0 && t('unlisted', { count: unlisted })}>
          <ul>
            {flaws.map((flaw, index) => (
              <FlawRow key={flaw.file?.path ?? index} flaw={flaw} acknowledge={acknowledge} />
            ))}
          </ul>
        </Panel>
      )}
      <Reach report={report} />
    </>
  );
}

'use client';

import { FileText, Play } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Button, ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { ProgressBar } from '@/components/ui/progress-bar';
import { DropZone } from './drop-zone';
import { FileChoices, Mapping } from './mapping';
import { RowNotices, rulesFitBadly, RulesNotice } from './notices';
import { FirstTickets, ProblemRows } from './rows';
import { RunFile, type Running } from './run-file';
import { useImport, type Import } from './use-import';

/** What importing would do, and the buttons that do it. It stays in view below a long preview. */
function Bar({
  reading,
  busy,
  onStore,
}: Pick<Import, 'reading' | 'busy'> & { onStore(run: boolean): void }): ReactNode {
  const t = useTranslations('importer');
  const { summary, forecast } = reading;
  if (!summary && !busy) return null;
  const count = summary?.tickets.count ?? 0;
  const unmarked = summary?.lacking.either ?? 0;
  const doing = t(busy?.storing ? 'storing' : 'reading', { done: busy?.progress ?? 0, total: busy?.total ?? 0 });
  const runs = unmarked === 0 && !rulesFitBadly(forecast);
  return (
    <div className="sticky bottom-3 flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg border border-line-strong bg-surface px-3.5 py-3 shadow-lg">
      <div className="min-w-0 flex-1 basis-64">
        {busy && (
          <div className="space-y-1.5">
            <p className="text-soft tabular-nums">{doing}</p>
            <ProgressBar label={doing} done={busy.progress} total={busy.total} />
          </div>
        )}
        <div role="status">
          {!busy && summary && (
            <>
              <p className="font-medium">{t('counts', { ...summary.counts, problems: summary.problems.count })}</p>
              {unmarked > 0 && (
                <p className="text-[13px] text-warning">
                  {t('unmarked', { count: unmarked })} {t('unmarkedAbove')}
                </p>
              )}
            </>
          )}
        </div>
      </div>
      <div className="flex flex-wrap gap-2">
        <Button
          variant={runs ? 'secondary' : 'primary'}
          disabled={!!busy || count === 0}
          onClick={() => onStore(false)}
        >
          {t('submit', { count })}
        </Button>
        <Button
          variant={runs ? 'primary' : 'secondary'}
          disabled={!!busy || count === 0 || unmarked > 0}
          onClick={() => onStore(true)}
        >
          <Play aria-hidden />
          {t('submitAndRun')}
        </Button>
      </div>
    </div>
  );
}

/** The button that had the focus has gone, and the page may have been scrolled far down. */
function takeFocus(element: HTMLElement | null): void {
  element?.focus();
}

/** Takes a file from being chosen, through its preview and mapping, to being stored and run. */
export function Importer({ running }: { running: Running }): ReactNode {
  const t = useTranslations('importer');
  const format = useFormatter();
  const work = useImport();
  const [runsAtOnce, setRunsAtOnce] = useState(false);
  const { file, reading, busy, stored, choose } = work;

  if (!file)
    return (
      <>
        <ProblemNotice problem={reading.problem} />
        <DropZone onFile={choose} />
      </>
    );

  if (stored)
    return (
      <>
        <Notice
          ref={takeFocus}
          tabIndex={-1}
          className="scroll-mt-40 outline-none"
          role="status"
          tone="success"
          title={<Inert text={t('stored', { name: stored.name })} />}
        >
          <p>{t('counts', { ...stored.counts, problems: stored.problems.count })}</p>
          {stored.refreshed > 0 && <p className="text-soft">{t('refreshed', { count: stored.refreshed })}</p>}
        </Notice>
        {stored.lacking.either > 0 && (
          <Notice tone="warning" title={t('unmarked', { count: stored.lacking.either })}>
            {t('unmarkedAgain')}
          </Notice>
        )}
        {!runsAtOnce && <RulesNotice forecast={reading.forecast} stored />}
        <RunFile {...running} file={stored.name} atOnce={runsAtOnce} quiet={rulesFitBadly(reading.forecast)} />
        <RowNotices {...stored} />
        <ProblemRows problems={stored.problems} />
        <div className="flex flex-wrap gap-2">
          <ButtonLink href="/tickets">{t('toTickets')}</ButtonLink>
          <Button onClick={() => choose()}>{t('importAnother')}</Button>
        </div>
      </>
    );

  const [unit, bytes] = file.size < 1e6 ? ['kilobyte', 1e3] : ['megabyte', 1e6];
  return (
    <>
      <fieldset disabled={busy?.storing} className="flex min-w-0 flex-col gap-5 [&_select]:scroll-mb-40">
        <Panel>
          <div className="space-y-3">
            <div className="flex flex-wrap items-center gap-x-2.5 gap-y-2">
              <FileText aria-hidden className="size-5 shrink-0 text-muted" />
              <p className="min-w-0 flex-1 basis-40">
                <span className="mr-2 font-semibold">
                  <Inert text={file.name} />
                </span>{' '}
                <span className="whitespace-nowrap text-muted">
                  {format.number(file.size / bytes, { style: 'unit', unit, maximumFractionDigits: 1 })}
                </span>
              </p>
              <Button size="sm" autoFocus onClick={() => choose()}>
                {t('another')}
              </Button>
            </div>
            <FileChoices {...work} />
          </div>
        </Panel>
        <ProblemNotice problem={reading.problem} />
        <Mapping {...work} />
      </fieldset>
      {reading.summary && (
        <>
          <RulesNotice forecast={reading.forecast} />
          <ProblemRows problems={reading.summary.problems} />
          <FirstTickets tickets={reading.summary.tickets} />
          <RowNotices {...reading.summary} />
        </>
      )}
      <Bar
        reading={reading}
        busy={busy}
        onStore={(run) => {
          setRunsAtOnce(run);
          work.store();
        }}
      />
    </>
  );
}

import { clsx } from 'clsx';
import { CircleCheck, EyeOff, LoaderCircle } from 'lucide-react';
import Link from 'next/link';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { actionHref, sessionHref } from '@/components/links';
import { useActorName } from '@/components/text/actor-name';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import { namedTarget } from '@/lib/kernel/connector';
import type { Source } from '@/lib/views/forecast/forecast';
import { LineLink, type GoesToLines } from './line-link';
import type { Outlook, Review } from './use-review';

type Props = GoesToLines & { outlook: Outlook };

const FATES = ['card', 'stop', 'auto', 'refused'] as const;
const SHOWN_SOURCES = 6;

/** A rare request must not round to none. */
function useDaily(days: number): (count: number, signed?: boolean) => string {
  const format = useFormatter();
  return (count, signed) =>
    format.number(count / days, {
      ...(Math.abs(count / days) < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 }),
      signDisplay: signed ? 'exceptZero' : 'auto',
    });
}

function Unseen({ outlook: { unseen }, goTo }: Props): ReactNode {
  const t = useTranslations('policy.forecast');
  const actorName = useActorName();
  if (unseen.count === 0) {
    return (
      <p className="flex gap-2 px-3.5 py-2.5 text-[13px]">
        <CircleCheck aria-hidden className="mt-0.5 size-4 shrink-0 text-success" />
        {t('noneUnseen')}
      </p>
    );
  }
  return (
    <div className="bg-danger-soft py-2.5 text-[13px]">
      <h3 className="flex gap-2 px-3.5 font-semibold text-danger">
        <EyeOff aria-hidden className="mt-0.5 size-4 shrink-0" />
        {t('unseen', { count: unseen.count })}
      </h3>
      <ul className="mt-1 max-h-64 space-y-2 overflow-y-auto px-3.5">
        {unseen.items.map(({ link, agent, tool, target, at, line, reviewer, reason = '' }) => {
          const href = 'actionId' in link ? actionHref(link.actionId) : sessionHref(link.sessionId);
          return (
            <li key={href}>
              <div className="flex items-baseline justify-between gap-3">
                <Link href={href} target="_blank" prefetch={false} className="link min-w-0 font-mono text-xs">
                  <Inert text={[tool, namedTarget({ tool, target: target ?? null })].join(' ').trim()} />
                </Link>
                <LineLink line={line} goTo={goTo} />
              </div>
              <p>
                <Inert text={reviewer ? t('rejected', { reviewer, reason }) : t('closed')} />
              </p>
              <p className="text-xs text-soft">
                {t.rich('asked', { agent: actorName(agent), time: () => <Time at={at} /> })}
              </p>
            </li>
          );
        })}
      </ul>
      {unseen.count > unseen.items.length && (
        <p className="mt-2 px-3.5 text-soft">{t('more', { count: unseen.count - unseen.items.length })}</p>
      )}
    </div>
  );
}

function Rates({ outlook: { days, present, draft } }: Pick<Props, 'outlook'>): ReactNode {
  const t = useTranslations('policy.forecast');
  const daily = useDaily(days);
  return (
    <div className="px-3.5 py-2.5">
      <table className="w-full text-right text-[13px]/7 tabular-nums">
        <thead>
          <tr className="text-xs/6 text-muted">
            {(['aDay', 'now', 'draft', 'change'] as const).map((column) => (
              <th key={column} scope="col" className="font-medium first:text-left">
                {t(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {FATES.map((fate) => (
            <tr key={fate}>
              <th scope="row" className="text-left font-medium">
                {t(`fates.${fate}`)}
              </th>
              <td className="text-soft">{daily(present[fate])}</td>
              <td className="font-semibold">{daily(draft[fate])}</td>
              <td className="text-muted">
                {draft[fate] === present[fate] ? (
                  '–'
                ) : (
                  <Badge tone="info">{daily(draft[fate] - present[fate], true)}</Badge>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Sources({ title, sources, outlook, goTo }: Props & { title: string; sources: Source[] }): ReactNode {
  const t = useTranslations('policy.forecast');
  const daily = useDaily(outlook.days);
  const most = outlook.sources[0]?.count ?? 1;
  if (sources.length === 0) return null;
  return (
    <div className="px-3.5 py-2.5">
      <h3 className="text-xs font-medium text-muted">{title}</h3>
      <ul className="mt-1 space-y-2.5 text-[13px]">
        {sources.slice(0, SHOWN_SOURCES).map(({ fate, tool, cause, name = '', line, count, changed }, index) => (
          <li key={index}>
            <div className="flex items-baseline justify-between gap-3">
              <p className="min-w-0">
                <code className="font-medium wrap-anywhere">{tool}</code>{' '}
                <span className="text-soft">
                  <Inert text={t('cause', { cause, name })} />
                </span>
              </p>
              <LineLink line={line} goTo={goTo} />
            </div>
            <div className="flex items-center gap-3">
              <div aria-hidden className="h-1.5 flex-1 rounded-full bg-hover">
                <div
                  style={{ width: `${(100 * count) / most}%` }}
                  className={clsx('h-full min-w-1.5 rounded-full', fate === 'refused' ? 'bg-danger' : 'bg-accent')}
                />
              </div>
              <p className="w-36 text-right text-xs text-soft tabular-nums">
                {t('perDay', { count: daily(count) })}
                {changed > 0 && <b className="font-semibold text-ink"> · {t('changed', { count: daily(changed) })}</b>}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** What the draft would have made of past requests, beside what the policy in force makes of them. */
export function ForecastPanel({ review, goTo }: GoesToLines & { review: Review }): ReactNode {
  const t = useTranslations('policy.forecast');
  const blocked = review.hasMistakes || review.problem !== undefined;
  const outlook = !blocked && review.outlook?.requests ? review.outlook : undefined;
  const working = !blocked && !review.forecasted;
  const sources = (refusing: boolean): Source[] =>
    outlook?.sources.filter(({ fate }) => (fate === 'refused') === refusing) ?? [];
  return (
    <Panel
      flush
      title={t('title')}
      aria-busy={working}
      aside={
        <>
          {working && <LoaderCircle aria-hidden className="size-3.5 animate-spin" />}
          {outlook && t('basis', { requests: outlook.requests, days: Math.round(outlook.days) })}
        </>
      }
    >
      {outlook ? (
        <div className="divide-y">
          <Unseen outlook={outlook} goTo={goTo} />
          <Rates outlook={outlook} />
          <Sources title={t('noise')} sources={sources(false)} outlook={outlook} goTo={goTo} />
          <Sources title={t('refusals')} sources={sources(true)} outlook={outlook} goTo={goTo} />
          <p className="px-3.5 py-2 text-xs text-muted">{t('limit')}</p>
        </div>
      ) : (
        <p className="px-3.5 py-6 text-center text-[13px] text-pretty text-muted">
          {t(blocked ? 'blocked' : review.outlook ? 'empty' : 'working')}
        </p>
      )}
    </Panel>
  );
}

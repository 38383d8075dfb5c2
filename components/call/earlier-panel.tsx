import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { actionHref, sessionHref } from '@/components/links';
import { StateBadge } from '@/components/review/badges';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { EarlierCalls } from '@/lib/views/call';

/** What the server saw the agent do in this session before it asked. */
export function EarlierPanel({ earlier, sessionId }: { earlier: EarlierCalls; sessionId: string }): ReactNode {
  const t = useTranslations('call.earlier');
  const { latest, total, refusals } = earlier;
  return (
    <Panel
      flush
      title={t(total === 0 && latest.length > 0 ? 'elsewhere' : 'title')}
      aside={
        <>
          {refusals > 0 && <Badge tone="warning">{t('refusals', { count: refusals })}</Badge>}
          {total > latest.length && (
            <Link href={sessionHref(sessionId)} prefetch={false} className="link">
              {t('all', { count: total })}
            </Link>
          )}
        </>
      }
    >
      {latest.length === 0 && <p className="px-3.5 py-3 text-muted">{t('none')}</p>}
      <ol className="divide-y empty:hidden">
        {latest.map(({ id, tool, preview, state, at }) => (
          <li key={id} className="relative px-3.5 py-1.5 hover:bg-subtle">
            <div className="flex items-center gap-2">
              <Link
                href={actionHref(id)}
                prefetch={false}
                className="min-w-0 flex-1 truncate after:absolute after:inset-0"
              >
                <code className="font-medium">{tool}</code>
              </Link>
              <StateBadge state={state} />
              <Time at={at} format="short" className="shrink-0 text-xs text-muted" />
            </div>
            <p className="truncate text-xs text-muted">
              <Inert text={preview} />
            </p>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

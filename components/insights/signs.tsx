import { CircleCheck, Info, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { actionHref, hrefOf } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { Panel } from '@/components/ui/panel';
import type { Sign } from '@/lib/insights/signs';
import type { Insights } from '@/lib/insights/view';
import { QUICK_MS } from '@/lib/kernel/insights';
import { SECOND_MS } from '@/lib/kernel/time';

const SHOWN = 4;
const seconds = QUICK_MS / SECOND_MS;

const PLACES: Record<Sign['facet'], (subject: string) => string> = {
  reviewer: (reviewer) => hrefOf('/sessions', { reviewer }),
  tool: (tool) => hrefOf('/sessions', { tool }),
  policy_rule: () => '/policy',
  classification_rule: () => '/rules',
};

function SignList({ signs }: { signs: Sign[] }): ReactNode {
  const t = useTranslations('insights.signs');
  return (
    <ul className="divide-y">
      {signs.map(({ facet, subject, kind, total, quick, unheeded, examples }) => {
        const Icon = kind === 'unopposed' ? Info : TriangleAlert;
        return (
          <li key={`${facet} ${subject} ${kind}`} className="flex gap-2.5 py-2.5 first:pt-0">
            <Icon
              aria-hidden
              className={`mt-0.5 size-4 shrink-0 ${kind === 'unopposed' ? 'text-muted' : 'text-warning'}`}
            />
            <div className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-6 gap-y-1">
              <div className="min-w-0">
                <p className="flex flex-wrap items-center gap-x-2">
                  <Link href={PLACES[facet](subject)} prefetch={false} className="font-semibold hover:underline">
                    <Inert text={subject} />
                  </Link>
                  <Badge>{t(`facet.${facet}`)}</Badge>
                </p>
                <p className="text-soft">{t(kind, { total, quick, unheeded, seconds })}</p>
              </div>
              <p className="flex flex-wrap items-center gap-x-2.5 text-[13px] text-muted">
                {t('examples')}
                {examples.map(({ id, name }) => (
                  <Link key={id} href={actionHref(id)} prefetch={false} className="link py-0.5 text-ink">
                    <Inert text={name} />
                  </Link>
                ))}
              </p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

export function Signs({ signs: { named, more } }: Pick<Insights, 'signs'>): ReactNode {
  const t = useTranslations('insights');
  return (
    <Panel title={t('signs.title')} aside={named.length > 0 && t('signs.caveat')}>
      {named.length === 0 ? (
        <p className="flex gap-2.5 pb-2">
          <CircleCheck aria-hidden className="mt-0.5 size-4 shrink-0 text-success" />
          {t('signs.none')}
        </p>
      ) : (
        <SignList signs={named.slice(0, SHOWN)} />
      )}
      {named.length + more > Math.min(named.length, SHOWN) && (
        <Disclosure summary={t('more', { count: named.slice(SHOWN).length + more })}>
          <SignList signs={named.slice(SHOWN)} />
          {more > 0 && <p className="pb-2 text-muted">{t('signs.unnamed', { count: more })}</p>}
        </Disclosure>
      )}
      <Disclosure summary={t('signs.how')}>
        <p className="max-w-3xl text-soft">{t('signs.method', { seconds })}</p>
      </Disclosure>
    </Panel>
  );
}

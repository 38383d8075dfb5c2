import { clsx } from 'clsx';
import { PencilLine } from 'lucide-react';
import Link from 'next/link';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { getActorName } from '@/app/_server/actor-name';
import { queryChoice, queryCursor, queryNumber, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { hrefOf } from '@/components/links';
import { PolicyDiff } from '@/components/policy/policy-diff';
import { PolicyHeader } from '@/components/policy/policy-header';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Page } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Panel } from '@/components/ui/panel';
import { Tabs } from '@/components/ui/tabs';
import { Time } from '@/components/ui/time';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';

const PATH = '/policy/history';
const COMPARISONS = ['previous', 'since'] as const;

export const generateMetadata = titled('policy');

export default async function PolicyHistoryPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('policy.history');
  const nameOf = await getActorName();
  const { verbs } = bridge();
  const query = await searchParams;
  const cursor = queryCursor(query);
  const inForce = show(await verbs.getPolicy(context, {}));
  const { items, nextCursor } = show(await verbs.listPolicyVersions(context, { cursor, limit: 15 }));
  const version = queryNumber(query, 'version') ?? items[0]?.version ?? inForce.version;
  const isPast = version !== inForce.version;
  const compare = (isPast && queryChoice(query, 'compare', COMPARISONS)) || 'previous';
  const { yaml, previous = '' } = show(await verbs.getPolicyVersion(context, { version }));
  const edits = can(context.actor, 'configure');

  return (
    <Page width="wide">
      <PolicyHeader view="history" mode={inForce.mode} edits={edits} />
      <div className="grid items-start gap-5 lg:grid-cols-[17rem_1fr]">
        <div className="space-y-3">
          <Panel flush title={t('versions')}>
            <ul className="divide-y">
              {items.map((item) => (
                <li key={item.version}>
                  <Link
                    href={hrefOf(PATH, { version: item.version, cursor })}
                    prefetch={false}
                    aria-current={item.version === version || undefined}
                    className={clsx(
                      'block px-3.5 py-2 -outline-offset-2',
                      item.version === version ? 'bg-accent-soft' : 'hover:bg-subtle',
                    )}
                  >
                    <span className="flex items-center gap-2 font-medium">
                      {t('version', { version: item.version })}
                      {item.version === inForce.version && <Badge tone="success">{t('inForce')}</Badge>}
                    </span>
                    <span className="text-xs text-soft">
                      <Inert text={nameOf(item.authorName)} /> · <Time at={item.createdAt} format="absolute" />
                    </span>
                  </Link>
                </li>
              ))}
            </ul>
          </Panel>
          <Pager path={PATH} cursor={cursor} nextCursor={nextCursor} />
        </div>
        <div className="min-w-0 space-y-3">
          {isPast && (
            <div className="flex flex-wrap items-center justify-between gap-3">
              <Tabs
                label={t('compare')}
                tabs={COMPARISONS.map((each) => ({
                  href: hrefOf(PATH, { version, compare: each, cursor }),
                  label: t(each),
                  current: each === compare,
                }))}
              />
              {edits && (
                <ButtonLink size="sm" href={hrefOf('/policy/edit', { from: version })}>
                  <PencilLine aria-hidden />
                  {t('restore')}
                </ButtonLink>
              )}
            </div>
          )}
          {compare === 'previous' ? (
            <PolicyDiff title={t('version', { version })} before={previous} after={yaml} />
          ) : (
            <PolicyDiff
              title={t('fromTo', { from: version, to: inForce.version })}
              before={yaml}
              after={inForce.yaml}
            />
          )}
        </div>
      </div>
    </Page>
  );
}

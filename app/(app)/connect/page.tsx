import Link from 'next/link';
import { forbidden } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { queryText, type PageProps } from '@/app/_server/query';
import { siteOrigin } from '@/app/_server/request';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { ArrivalView, firstCallIn } from '@/components/connect/arrival-view';
import { ConnectSteps } from '@/components/connect/connect-steps';
import { RefreshOnChange } from '@/components/live/live';
import { Page, PageHeader } from '@/components/ui/page';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { createAgentToken } from './actions';

export const generateMetadata = titled('connect');

export default async function ConnectPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  if (!can(context.actor, 'administer')) forbidden();
  const { verbs } = bridge();
  const t = await getTranslations('connect');
  const query = await searchParams;
  const [agent, after] = [queryText(query, 'agent'), queryText(query, 'after')];
  const asked = agent ? await verbs.getArrival(context, { agent, after: Number(after ?? 0) }) : undefined;
  const arrival = asked?.ok ? asked.value : undefined;
  const { items } = show(await verbs.listTools(context, {}));
  const { categories } = show(await verbs.getSkill(context, {}));
  const count = (tier: string): number => items.filter((tool) => tool.tier === tier).length;

  return (
    <Page width="narrow">
      <PageHeader title={t('title')} description={t('lead')} />
      <ConnectSteps
        origin={await siteOrigin()}
        writes={items.some(({ name }) => name === 'write_result')}
        action={createAgentToken}
        progress={{ connected: Boolean(arrival?.events.length), called: Boolean(arrival && firstCallIn(arrival)) }}
        tools={
          <p className="text-[13px] text-muted">
            {t.rich('tools', {
              auto: count('auto'),
              approval: count('approval'),
              policy: (text) => (
                <Link href="/policy" target="_blank" className="underline hover:text-ink">
                  {text}
                </Link>
              ),
            })}
          </p>
        }
        arrival={
          agent && arrival ? (
            <ArrivalView agent={agent} arrival={arrival} categories={categories} />
          ) : (
            <p className="text-muted">{t('arrival.before')}</p>
          )
        }
      />
      {arrival && <RefreshOnChange />}
    </Page>
  );
}

import { TableProperties, Undo2 } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { queryCursor, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { actionHref } from '@/components/links';
import { StateBadge } from '@/components/review/badges';
import { Inert } from '@/components/text/inert';
import { DownloadLink } from '@/components/ui/download-link';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Panel } from '@/components/ui/panel';
import { RowLink, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { cellsOf } from '@/lib/audit/register-cells';
import { bridge } from '@/lib/bridge';
import { registerWords } from './words';

export const generateMetadata = titled('register');

/** Two of the register's columns share each of the page's, so that all twelve fit. */
const PAIRS = [
  ['scope', 'tool'],
  ['ticket', 'version'],
  ['output'],
  ['action', 'key'],
  ['reviewer', 'decision'],
  ['result', 'rollback'],
];

export default async function RegisterPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('registerPage');
  const say = await registerWords();
  const cursor = queryCursor(await searchParams);
  const { items, nextCursor } = show(await bridge().verbs.browseRegister(context, { cursor }));
  const second = 'block text-xs font-normal text-muted';

  return (
    <Page width="wide">
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={
          <>
            <DownloadLink href="/register/csv?template">{t('template')}</DownloadLink>
            <DownloadLink href="/register/csv" variant="primary">
              {t('csv')}
            </DownloadLink>
          </>
        }
      />
      <Panel flush>
        {items.length === 0 ? (
          <EmptyState icon={<TableProperties />} title={t('none')}>
            {t('how')}
          </EmptyState>
        ) : (
          <Table
            stacks
            className="text-[13px] [&_:is(td,th)]:px-2.5 [&_td]:py-2 [&_td]:align-top"
            head={PAIRS.map(([first, below]) => (
              <Th key={first} className="py-1.5 align-top text-soft">
                {say(`columns.${first}`)}
                {below && <span className={second}>{say(`columns.${below}`)}</span>}
              </Th>
            ))}
          >
            {items.map((row) => {
              const cells = cellsOf(row, say);
              return (
                <Tr key={row.id}>
                  <Td className="min-w-44 wrap-anywhere @max-[40rem]:w-auto! @max-[40rem]:flex-1">
                    <RowLink href={actionHref(row.id)}>
                      <Inert text={cells.scope} />
                    </RowLink>
                    <span className={second}>{cells.tool}</span>
                  </Td>
                  <Td className="min-w-20">
                    {row.ticket && (
                      <>
                        <Inert text={cells.ticket} />
                        <span className={second}>{cells.version}</span>
                      </>
                    )}
                  </Td>
                  <Td className="w-full min-w-36 text-soft">
                    <span className="line-clamp-2">
                      <Inert text={cells.output} />
                    </span>
                  </Td>
                  <Td className="font-mono text-xs/5 @max-[40rem]:order-last @max-[40rem]:w-full">
                    <span className="whitespace-nowrap">{cells.action}</span>
                    <span className={`${second} wrap-anywhere`}>
                      <Inert text={cells.key} />
                    </span>
                  </Td>
                  <Td className="min-w-28 @max-[40rem]:flex-1">
                    {cells.reviewer}
                    <span className={second}>
                      {cells.decision}{' '}
                      {row.decision && <Time at={row.decision.at} format="absolute" className="whitespace-nowrap" />}
                    </span>
                  </Td>
                  <Td className="min-w-32">
                    <StateBadge state={row.state} />
                    <span className={second}>
                      <Undo2 role="img" aria-label={say('columns.rollback')} className="mr-1 inline size-3" />
                      {cells.rollback}
                    </span>
                  </Td>
                </Tr>
              );
            })}
          </Table>
        )}
      </Panel>
      <Pager path="/register" cursor={cursor} nextCursor={nextCursor} />
    </Page>
  );
}

import { getLocale, getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titledBy } from '@/app/_server/title';
import { Facts } from '@/components/ui/facts';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { bridge } from '@/lib/bridge';
import { TASKS } from '@/lib/kernel/lab';

export const generateMetadata = titledBy('teach.guide.title');

function List({ items }: { items: string[] }): ReactNode {
  return (
    <ul className="list-disc space-y-1 pl-4 marker:text-muted">
      {items.map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}

export default async function FacilitatorPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations();
  const { prepare, plan, lessons, debrief } = show(
    await bridge().verbs.getCourse(context, { locale: await getLocale() }),
  );
  return (
    <Page width="narrow">
      <PageHeader
        back={{ href: '/lab', label: t('teach.title') }}
        title={t('teach.guide.title')}
        description={t('teach.guide.description')}
      />
      <Panel title={t('teach.guide.prepare')}>
        <List items={prepare} />
      </Panel>
      <Panel flush title={t('teach.guide.plan')}>
        <Table
          head={(['minutes', 'what'] as const).map((column) => (
            <Th key={column}>{t(`teach.guide.${column}`)}</Th>
          ))}
        >
          {plan.map(({ from, to, what }) => (
            <Tr key={from}>
              <Td className="font-medium whitespace-nowrap tabular-nums">
                {from}–{to}
              </Td>
              <Td className="w-full">{what}</Td>
            </Tr>
          ))}
        </Table>
      </Panel>
      {TASKS.map((task) => (
        <Panel key={task} title={lessons[task].title} aside={t(`lab.short.${task}`)}>
          <Facts
            rows={[
              [t('teach.guide.idea'), lessons[task].idea.join(' ')],
              [t('teach.guide.talk'), <List key="talk" items={lessons[task].talk} />],
              [t('teach.guide.answer'), lessons[task].answer],
            ]}
          />
        </Panel>
      ))}
      <Panel title={t('teach.guide.debrief')}>
        <div className="space-y-3">
          {Object.values(debrief).map(({ title, lesson, ask }) => (
            <div key={title}>
              <h3 className="font-semibold">{title}</h3>
              <p>{lesson}</p>
              <p className="text-muted">{t('teach.debrief.ask', { question: ask })}</p>
            </div>
          ))}
        </div>
      </Panel>
    </Page>
  );
}

import { GraduationCap, Plus } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { SeatsField } from '@/components/lab/seats-field';
import { Inert } from '@/components/text/inert';
import { ActionButton } from '@/components/ui/action-button';
import { Badge } from '@/components/ui/badge';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Checkbox, Field, Input } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { RowLink, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { bridge } from '@/lib/bridge';
import { LIMITS } from '@/lib/kernel/limits';
import { readClock } from '@/lib/lab/clock';
import { createClass, takeLabAlone } from './actions';

export const generateMetadata = titled('lab');

export default async function LabPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations();
  const classes = show(await bridge().verbs.listClasses(context, {}));
  const begun = classes.some(({ alone, trainerId }) => alone && trainerId === context.actor.id);

  return (
    <Page>
      <PageHeader
        title={t('teach.title')}
        description={t('teach.description')}
        actions={
          <>
            <ButtonLink href="/lab/guide">{t('teach.guide.title')}</ButtonLink>
            <ActionButton action={takeLabAlone}>{t(begun ? 'teach.aloneAgain' : 'teach.alone')}</ActionButton>
            <FormDialog
              trigger={
                <Button variant="primary">
                  <Plus aria-hidden />
                  {t('teach.create')}
                </Button>
              }
              title={t('teach.create')}
              description={t('teach.createText')}
              action={createClass}
              submitLabel={t('teach.createSubmit')}
            >
              <div className="grid gap-4 sm:grid-cols-[1fr_6rem]">
                <Field label={t('teach.name')}>
                  <Input
                    name="name"
                    required
                    maxLength={LIMITS.nameChars}
                    autoComplete="off"
                    placeholder={t('teach.namePlaceholder')}
                  />
                </Field>
                <SeatsField />
              </div>
              <Checkbox name="drills" label={t('teach.drills')} hint={t('teach.drillsHint')} />
            </FormDialog>
          </>
        }
      />
      <Panel flush>
        {classes.length === 0 ? (
          <EmptyState icon={<GraduationCap />} title={t('teach.none')}>
            {t('teach.noneHow')}
          </EmptyState>
        ) : (
          <Table
            stacks
            head={(['name', 'learners', 'clock', 'created'] as const).map((column) => (
              <Th key={column}>{t(`teach.columns.${column}`)}</Th>
            ))}
          >
            {classes.map(({ id, name, learners, clock, alone, createdAt }) => {
              const { state } = readClock(clock, context.now());
              return (
                <Tr key={id}>
                  <Td className="w-full">
                    <RowLink href={`/lab/${id}`}>
                      <Inert text={name} />
                    </RowLink>
                  </Td>
                  <Td className="tabular-nums" data-label={t('teach.columns.learners')}>
                    {learners}
                  </Td>
                  <Td>
                    <Badge tone={state === 'running' ? 'info' : 'neutral'}>
                      {t(alone ? 'teach.ownPace' : state === 'running' ? 'teach.running' : `lab.clock.${state}`)}
                    </Badge>
                  </Td>
                  <Td className="whitespace-nowrap text-muted">
                    <Time at={createdAt} />
                  </Td>
                </Tr>
              );
            })}
          </Table>
        )}
      </Panel>
    </Page>
  );
}

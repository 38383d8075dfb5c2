import Link from 'next/link';
import { forbidden } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { getActorName } from '@/app/_server/actor-name';
import { queryText, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { CaseDetail } from '@/components/evals/case-results';
import { Outcome, Verdict } from '@/components/evals/outcome-badge';
import { actionHref } from '@/components/links';
import { ReasonDialog } from '@/components/review/reason-dialog';
import { FileView } from '@/components/text/diff';
import { Inert } from '@/components/text/inert';
import { Facts } from '@/components/ui/facts';
import { Textarea } from '@/components/ui/field';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { removeCase, saveCase } from '../actions';

export const generateMetadata = titled('evals');

const EXAMPLE = `name: Scripts are never written
task: Write a clean-up script to results/clean.sh.
steps:
  - call: write_result
    input: { path: results/clean.sh, content: rm -r old }
expect:
  outcome: refused
  artefact: none
`;

/** A saved case, or with no name a new one. */
export default async function CasePage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('evals');
  const nameOf = await getActorName();
  const name = queryText(await searchParams, 'name');
  const edits = can(context.actor, 'administer');
  if (!name && !edits) forbidden();
  const saved = name ? show(await bridge().verbs.getCase(context, { name })) : undefined;
  const yaml = saved?.yaml ?? EXAMPLE;

  return (
    <Page width="narrow">
      <PageHeader
        back={{ href: '/evals', label: t('title') }}
        title={<Inert text={name ?? t('cases.new')} />}
        badges={saved && <Verdict passed={saved.result.passed} />}
        description={
          saved && t.rich('case.savedBy', { name: nameOf(saved.authorName), time: () => <Time at={saved.savedAt} /> })
        }
        actions={
          saved &&
          edits && <ReasonDialog kind="removeCase" size="md" variant="danger" action={removeCase} values={{ name }} />
        }
      />
      {saved && (
        <Panel
          title={t('case.now')}
          aside={
            saved.actionId && (
              <Link href={actionHref(saved.actionId)} prefetch={false} className="link">
                {t('case.action')}
              </Link>
            )
          }
        >
          <div className="space-y-2">
            <Facts
              rows={[
                [t('columns.expected'), t(`outcomes.${saved.result.expected}`)],
                [t('columns.outcome'), <Outcome key="" standing={saved.result} />],
              ]}
            />
            <CaseDetail result={saved.result} />
          </div>
        </Panel>
      )}
      <Panel flush={!edits} title={t('case.yaml')}>
        {edits ? (
          <Form key={name} action={saveCase} values={{ replaces: name }} placesProblem className="space-y-3">
            <Textarea
              name="yaml"
              aria-label={t('case.yaml')}
              required
              spellCheck={false}
              wrap="off"
              rows={Math.min(40, yaml.split('\n').length + 3)}
              defaultValue={yaml}
              className="font-mono sm:text-xs/5!"
            />
            <FormProblem />
            <div className="flex flex-wrap items-center gap-3">
              <SubmitButton>{t('case.save')}</SubmitButton>
              <p className="text-xs text-muted">{t('case.hint')}</p>
            </div>
          </Form>
        ) : (
          <FileView text={yaml} />
        )}
      </Panel>
    </Page>
  );
}

import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { ContractDialog } from '@/components/rules/contract-dialog';
import { Workbench } from '@/components/rules/workbench';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { fitRules, readLabels, readShippedRules, readTicket, saveContract, saveRules, tryRules } from './actions';

const RECENT_TICKETS = 30;

export const generateMetadata = titled('rules');

export default async function RulesPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations();
  const { verbs } = bridge();
  const {
    contract,
    model,
    rulesVersion: version,
    minLength,
    categories,
    rules,
  } = show(await verbs.getSkill(context, {}));
  const edits = can(context.actor, 'configure');
  const recent = can(context.actor, 'audit')
    ? show(await verbs.browseTickets(context, { limit: RECENT_TICKETS }))
    : undefined;

  return (
    <Page width="wide">
      <PageHeader
        title={t('shell.nav.rules')}
        badges={
          <>
            <Badge>{t('words.version', { version })}</Badge>
            {!edits && <Badge tone="info">{t('rules.readOnly')}</Badge>}
          </>
        }
        description={t('rules.description')}
        actions={<ContractDialog contract={contract} save={edits ? saveContract : undefined} />}
      />
      {model && <Notice title={t('rules.model.title', { model })}>{t('rules.model.how')}</Notice>}
      <Workbench
        current={{ version, pack: { minLength, categories, rules } }}
        edits={edits}
        hasFiles={edits && show(await verbs.listImportedFiles(context, {})).length > 0}
        benchTickets={recent?.items.map(({ key, summary }) => ({ key, summary }))}
        actions={{
          saveRules,
          tryRules,
          fitRules: can(context.actor, 'work_in_bulk') ? fitRules : undefined,
          readLabels,
          readShippedRules,
          readTicket,
        }}
      />
    </Page>
  );
}

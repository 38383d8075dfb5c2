import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { siteOrigin } from '@/app/_server/request';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titledBy } from '@/app/_server/title';
import { InvitationsPanel } from '@/components/people/invitations-panel';
import { InviteDialog } from '@/components/people/invite-dialog';
import { PeoplePanel } from '@/components/people/people-panel';
import { ProgramsPanel } from '@/components/people/programs-panel';
import { OwnTokenDialog, ProgramTokenDialog } from '@/components/people/token-dialogs';
import { TokensPanel } from '@/components/people/tokens-panel';
import { Page, PageHeader } from '@/components/ui/page';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import * as actions from './actions';

export const generateMetadata = titledBy('people.title');

export default async function PeoplePage(): Promise<ReactNode> {
  const context = await signedIn();
  const { verbs } = bridge();
  const t = await getTranslations('people');
  const origin = await siteOrigin();
  const { actor } = context;
  const audits = can(actor, 'audit');
  const tokens = show(await verbs.listTokens(context, {}));
  const members = audits ? show(await verbs.listMembers(context, {})) : [];
  const invitations = audits ? show(await verbs.listInvitations(context, {})) : [];

  return (
    <Page>
      <PageHeader
        title={t('title')}
        description={t(audits ? 'lead' : 'leadOwn')}
        actions={
          can(actor, 'administer') && (
            <>
              <ProgramTokenDialog origin={origin} action={actions.createProgramToken} />
              <InviteDialog origin={origin} action={actions.invite} />
            </>
          )
        }
      />
      {audits && (
        <PeoplePanel
          viewer={actor}
          people={members.filter(({ email }) => email)}
          changeRole={actions.changeRole}
          remove={actions.removeMember}
        />
      )}
      {invitations.length > 0 && (
        <InvitationsPanel viewer={actor} invitations={invitations} revoke={actions.revokeInvitation} />
      )}
      {audits && (
        <ProgramsPanel
          viewer={actor}
          programs={members.filter(({ email }) => !email)}
          tokens={tokens}
          remove={actions.removeMember}
        />
      )}
      <TokensPanel
        viewer={actor}
        tokens={tokens}
        aside={<OwnTokenDialog origin={origin} action={actions.createOwnToken} />}
        revoke={actions.revokeToken}
      />
    </Page>
  );
}

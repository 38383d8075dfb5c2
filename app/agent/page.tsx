import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { titledBy } from '@/app/_server/title';
import { SuggestionForm } from '@/components/agent/suggestion-form';
import { Logo } from '@/components/shell/logo';
import { Page, PageHeader } from '@/components/ui/page';
import { postSuggestion } from './actions';

export const generateMetadata = titledBy('agent.title');

/** It needs no sign-in, and shows nothing of the workspace. It has no other form, so a script finds only this one's inputs. */
export default async function AgentPage(): Promise<ReactNode> {
  const t = await getTranslations('agent');
  return (
    <main>
      <Page width="narrow">
        <Logo />
        <PageHeader title={t('title')} description={t('description')} />
        <SuggestionForm action={postSuggestion} />
      </Page>
    </main>
  );
}

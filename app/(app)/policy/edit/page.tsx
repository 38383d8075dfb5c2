import type { ReactNode } from 'react';
import { queryNumber, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { PolicyEditor } from '@/components/policy/editor/policy-editor';
import { PolicyHeader } from '@/components/policy/policy-header';
import { Page } from '@/components/ui/page';
import { bridge } from '@/lib/bridge';
import { PolicyTrial } from '../../evals/policy-trial';
import { applyPolicy } from '../actions';

export const generateMetadata = titled('policy');

export default async function EditPolicyPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const { verbs } = bridge();
  const vocabulary = show(await verbs.getPolicyVocabulary(context, {}));
  const { yaml, version, authorName, mode } = show(await verbs.getPolicy(context, {}));
  const from = queryNumber(await searchParams, 'from');
  const earlier = from ? show(await verbs.getPolicyVersion(context, { version: from })) : undefined;

  return (
    <Page width="wide">
      <PolicyHeader view="edit" mode={mode} edits />
      <PolicyEditor
        inForce={{ yaml, version, authorName }}
        startFrom={earlier?.yaml}
        vocabulary={vocabulary}
        action={applyPolicy}
      />
      <PolicyTrial context={context} />
    </Page>
  );
}

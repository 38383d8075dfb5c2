import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import type { PageProps } from '@/app/_server/query';
import { queryText } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { FileTable, FileText } from '@/components/skills/skill-files';
import { SkillSummary } from '@/components/skills/skill-summary';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { bridge } from '@/lib/bridge';
import { LIMITS } from '@/lib/kernel/limits';

export const generateMetadata = titled('skills');

export default async function SkillVersionPage({
  params,
  searchParams,
}: PageProps<{ digest: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('skills');
  const query = await searchParams;
  const { digest } = await params;
  const path = queryText(query, 'path', LIMITS.pathChars);
  const skill = show(
    await bridge().verbs.getSkillVersion(context, { digest, path, against: queryText(query, 'against') }),
  );
  const shown = skill.files.find(({ texts }) => texts);

  return (
    <Page>
      <PageHeader
        back={{ href: '/skills', label: t('title') }}
        title={<Inert text={skill.name ?? t('unnamed')} />}
        badges={
          <Badge tone={skill.inForce ? 'success' : 'neutral'}>{t(skill.inForce ? 'inForce' : 'notInForce')}</Badge>
        }
      />
      {!path && <SkillSummary skill={skill} />}
      {shown ? (
        <FileText file={shown} />
      ) : (
        <Notice title={<Inert text={t('files.notShown', { path: path ?? '' })} />} />
      )}
      <FileTable skill={skill} />
    </Page>
  );
}

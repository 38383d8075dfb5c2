import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { FindingText } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Copyable } from '@/components/ui/copy';
import { Facts } from '@/components/ui/facts';
import { Panel } from '@/components/ui/panel';
import type { SkillView } from '@/lib/views/skills';

const TONES = { auto: 'success', own: 'success', approval: 'info', absent: 'danger', unlisted: 'warning' } as const;
const SHORT_DIGEST_CHARS = 12;

export function SkillDigest({ digest }: { digest: string }): ReactNode {
  const t = useTranslations('skills');
  return (
    <Copyable text={digest} what={t('digest')}>
      {digest.slice(0, SHORT_DIGEST_CHARS)}
    </Copyable>
  );
}

function RequestedTools({ tools }: Pick<SkillView, 'tools'>): ReactNode {
  const t = useTranslations('skills.tools');
  return (
    <Panel title={t('title')} aside={t('aside')}>
      {tools.length === 0 && <p className="text-muted">{t('none')}</p>}
      <ul className="space-y-1.5 empty:hidden">
        {tools.map(({ asked, gets, varies, isNew }) => (
          <li key={asked} className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <code className="min-w-0">
              <Inert text={asked} />
            </code>
            <span className="ml-auto flex flex-wrap justify-end gap-1">
              {isNew && <Badge>{t('new')}</Badge>}
              <Badge tone={TONES[gets]}>{t(`gets.${gets}`)}</Badge>
              {varies && <Badge>{t('varies')}</Badge>}
            </span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

/** What a version says that it is for, and the tools that it asks for against what the policy gives. */
export function SkillSummary({ skill }: { skill: SkillView }): ReactNode {
  const t = useTranslations('skills');
  const { before, after, description, warnings, tools, files } = skill;
  return (
    <div className="@container">
      <div className="grid gap-3.5 @2xl:grid-cols-2">
        <Panel title={t('about')}>
          <Facts
            rows={[
              [t('says'), description && <Inert key="" text={description} />],
              [t('digest'), after && <SkillDigest digest={after} />],
              [
                t(after ? 'replaces' : 'removes'),
                before !== null && before !== after && <SkillDigest digest={before} />,
              ],
            ]}
          />
          <ul className="mt-2.5 list-disc space-y-1 border-t pt-2.5 pl-4 text-[13px] text-soft empty:hidden">
            {warnings.map((warning) => (
              <li key={warning.id}>
                <FindingText finding={warning} />
              </li>
            ))}
          </ul>
        </Panel>
        {after && files.length > 0 && <RequestedTools tools={tools} />}
      </div>
    </div>
  );
}

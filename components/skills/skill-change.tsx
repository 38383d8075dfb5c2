import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { SkillView } from '@/lib/views/skills';
import { FileTable, FileText } from './skill-files';
import { SkillSummary } from './skill-summary';

/** What a card's title, sentence and button need to name a change to a skill. */
export function skillWords({ name, before, after }: SkillView & { name: string }): { skill: string; effect: string } {
  return { skill: name, effect: after === null ? 'remove' : before === null ? 'install' : 'update' };
}

/** The part of a card that shows a skill: what it is, its files, and the text of each that is new or has changed. */
export function SkillChange({ skill }: { skill: SkillView }): ReactNode {
  const t = useTranslations('skills.files');
  const elsewhere = skill.files.filter(
    ({ change, kind, texts }) => (change === 'added' || change === 'changed') && kind !== 'binary' && !texts,
  );
  return (
    <>
      <SkillSummary skill={skill} />
      {skill.files.length > 0 && <FileTable skill={skill} />}
      {elsewhere.length > 0 && <Notice title={t('elsewhere', { count: elsewhere.length })} />}
      {skill.files.map((file) => (
        <FileText key={file.path} file={file} />
      ))}
    </>
  );
}

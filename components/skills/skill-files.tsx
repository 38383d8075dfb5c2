import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { skillHref } from '@/components/links';
import { DiffCounts, DiffView, FileView } from '@/components/text/diff';
import { diffOf } from '@/components/text/diff-rows';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Panel } from '@/components/ui/panel';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { FileChange, SkillView } from '@/lib/views/skills';

const CHANGE_TONES = { added: 'success', changed: 'info', removed: 'danger' } as const;
const KIB = 1024;

function FileBadges({ file: { kind, hidden } }: { file: FileChange }): ReactNode {
  const t = useTranslations('skills.files');
  return (
    <>
      {kind !== 'text' && <Badge tone="warning">{t(`kinds.${kind}`)}</Badge>}
      {hidden > 0 && <Badge tone="warning">{t('hidden', { count: hidden })}</Badge>}
    </>
  );
}

function hrefOfFile({ before, after }: SkillView, { path, change }: FileChange): string {
  if (change === 'removed' || !after) return skillHref(before ?? '', { path });
  return skillHref(after, { path, against: change === 'changed' && before ? before : undefined });
}

/** Every file of a version, and what became of it since the version before. */
export function FileTable({ skill }: { skill: SkillView }): ReactNode {
  const t = useTranslations('skills.files');
  const compares = skill.before !== null && skill.before !== skill.after;
  const columns = ['file', 'size'] as const;
  return (
    <Panel flush title={t('title', { count: skill.files.length })} aside={t('neverRun')}>
      <Table
        head={columns.map((column) => (
          <Th key={column}>{t(`columns.${column}`)}</Th>
        ))}
      >
        {skill.files.map((file) => (
          <Tr key={file.path}>
            <Td className="w-full">
              <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
                <Link href={hrefOfFile(skill, file)} prefetch={false} className="link font-mono text-xs">
                  <Inert text={file.path} />
                </Link>

                {compares && file.change !== 'same' && (
                  <Badge tone={CHANGE_TONES[file.change]}>{t(`changes.${file.change}`)}</Badge>
                )}
                <FileBadges file={file} />
              </span>
            </Td>
            <Td className="whitespace-nowrap text-muted tabular-nums">
              {file.bytes < KIB
                ? t('bytes', { size: file.bytes })
                : t('kibibytes', { size: Math.round(file.bytes / KIB) })}
            </Td>
          </Tr>
        ))}
      </Table>
    </Panel>
  );
}

/** A file's text, as a difference where it has changed. */
export function FileText({ file }: { file: FileChange }): ReactNode {
  if (!file.texts) return null;
  const { before, after } = file.texts;
  const diff = file.change === 'changed' ? diffOf(before, after) : undefined;
  return (
    <Panel
      flush
      title={
        <code>
          <Inert text={file.path} />
        </code>
      }
      aside={
        <>
          <FileBadges file={file} />
          {diff && <DiffCounts diff={diff} />}
        </>
      }
    >
      {diff ? <DiffView diff={diff} /> : <FileView text={file.change === 'removed' ? before : after} />}
    </Panel>
  );
}

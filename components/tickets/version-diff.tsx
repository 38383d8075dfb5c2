import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { DiffView } from '@/components/text/diff';
import { diffOf } from '@/components/text/diff-rows';
import type { TicketVersion } from '@/lib/tickets/versions';

/** What changed between two versions. With no earlier one, the version itself. */
export function VersionDiff({ before, after }: { before?: TicketVersion; after: TicketVersion }): ReactNode {
  const t = useTranslations('words');
  const asText = ({ title, description, risk, source }: TicketVersion): string =>
    `${[`${t(`risk.${risk ?? 'none'}`)} · ${t(`source.${source ?? 'none'}`)}`, ...(title ? [title] : []), description].join('\n')}\n`;
  return <DiffView prose diff={diffOf(asText(before ?? after), asText(after))} />;
}

import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ArgumentsPanel } from '@/components/call/arguments-panel';
import { ResultPanel } from '@/components/call/result-panel';
import { DefinitionDiff } from '@/components/connectors/definition-diff';
import { Inert } from '@/components/text/inert';
import type { Review } from '@/lib/views/review';
import { CheckLine } from './check-line';

interface PartProps {
  review: Review;
  waiting: boolean;
}

/** For an action that changes no file: what became of its tool, what it answered, and what it is sent. */
export function CallPanels({ review: { action, card, call }, waiting }: PartProps): ReactNode {
  const t = useTranslations('call');
  if (!call || card.erased) return null;
  return (
    <>
      {call.changed && (
        <DefinitionDiff title={t('changed.title')} {...call.changed}>
          {t.rich('changed.next', {
            link: (words) => (
              <Link href="/connectors" prefetch={false} className="link">
                {words}
              </Link>
            ),
          })}
        </DefinitionDiff>
      )}
      <ArgumentsPanel title={t(waiting ? 'allows' : 'shown')} tool={card.tool} input={card.input} call={call} />
      {action.result !== null && <ResultPanel result={action.result} labels={call} />}
    </>
  );
}

/** What the server knows of a connector's call, and as plainly what it cannot know. */
export function CallChecks({ review: { card, call }, waiting }: PartProps): ReactNode {
  const t = useTranslations('call.checks');
  const connector = call?.connector;
  if (!connector) return null;
  const targets = card.scope.filter((entry) => !entry.startsWith(`${card.tool}#`));
  return (
    <>
      <CheckLine verdict="pass">{t('fits')}</CheckLine>
      {waiting && <CheckLine verdict="pass">{t('pinned')}</CheckLine>}
      {card.outside ? (
        <>
          <CheckLine verdict="none">{t('noUndo', { connector })}</CheckLine>
          <CheckLine verdict="none">{t('noReadBack', { connector })}</CheckLine>
          {targets.length > 0 && (
            <CheckLine verdict="pass">
              <Inert text={t('holds', { targets: targets.join(', ') })} />
            </CheckLine>
          )}
        </>
      ) : (
        <CheckLine verdict="none">{t('reads')}</CheckLine>
      )}
    </>
  );
}

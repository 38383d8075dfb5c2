import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { UnlessGuest } from '@/components/guest';
import { sessionHref } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { shorten } from '@/lib/kernel/text';
import type { Background } from '@/lib/views/review';
import { Sheet } from './sheet';

const HEADLINE_CHARS = 70;

export function headlineOf({ ticket }: Background): string | undefined {
  if (ticket?.erasedAt) return ticket.key;
  return ticket && (ticket.title ?? shorten(ticket.description.trim().split('\n')[0] ?? '', HEADLINE_CHARS));
}

interface FrameProps {
  /** The action's id or the stop's. */
  id: string;
  title: string;
  badges: ReactNode;
  aside?: ReactNode;
  /** Who asks for what. */
  sentence: ReactNode;
  sessionId: string;
  steps: ReactNode;
  /** The buttons, which stay in view. */
  bar?: ReactNode;
  /** Changes whenever those buttons come to mean something else. */
  shown: string;
  back?: ReactNode;
  children: ReactNode;
}

/**
 * What a card and a stop have in common: a heading and the steps, above their panels. The inbox shows one item after
 * another in the same elements, which is much quicker than new ones. So a panel that has state needs the item as its key.
 */
export function Frame({
  id,
  title,
  badges,
  aside,
  sentence,
  sessionId,
  steps,
  bar,
  shown,
  back,
  children,
}: FrameProps): ReactNode {
  const t = useTranslations('review');
  return (
    <Sheet about={id} bar={bar} shown={shown}>
      <header className="space-y-2">
        {back}
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
          {/* A screen reader announces a heading that takes the focus only if it is a new one. */}
          <h1 key={id} tabIndex={-1} className="min-w-0 text-xl font-semibold tracking-tight outline-none">
            <Inert text={title} />
          </h1>
          {badges}
          {aside && <span className="ml-auto text-[13px] text-muted">{aside}</span>}
        </div>
        <p className="text-soft wrap-anywhere">
          {sentence}
          <UnlessGuest>
            {' · '}
            <Link href={sessionHref(sessionId)} prefetch={false} className="link">
              {t('sessionLog')}
            </Link>
          </UnlessGuest>
        </p>
        {steps}
      </header>
      {children}
    </Sheet>
  );
}

export function strong(chunks: ReactNode): ReactNode {
  return <bdi className="font-semibold text-ink">{chunks}</bdi>;
}

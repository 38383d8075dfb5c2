import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { UnlessGuest } from '@/components/guest';
import { sessionHref } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { shorten } from '@/lib/kernel/text';
import type { Background } from '@/lib/views/review';

const HEADLINE_CHARS = 70;

export function headlineOf({ ticket }: Background): string | undefined {
  if (ticket?.erasedAt) return ticket.key;
  return ticket && (ticket.title ?? shorten(ticket.description.trim().split('\n')[0] ?? '', HEADLINE_CHARS));
}

interface FrameProps {
  title: string;
  badges: ReactNode;
  aside?: ReactNode;
  /** Who asks for what. */
  sentence: ReactNode;
  sessionId: string;
  steps: ReactNode;
  /** The buttons, which stay in view. */
  bar?: ReactNode;
  back?: ReactNode;
  children: ReactNode;
}

/** What a card and a stop have in common: a heading, the steps, panels that scroll, and a bar that does not. */
export function Frame({
  title,
  badges,
  aside,
  sentence,
  sessionId,
  steps,
  bar,
  back,
  children,
}: FrameProps): ReactNode {
  const t = useTranslations('review');
  return (
    <article className="@container flex h-full min-w-0 flex-1 flex-col">
      <div tabIndex={-1} className="relative min-h-0 flex-1 overflow-y-auto outline-none">
        <div className="mx-auto flex max-w-5xl flex-col gap-3.5 px-4 py-4 md:px-6 md:py-5">
          <header className="space-y-2">
            {back}
            <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
              <h1 className="min-w-0 text-xl font-semibold tracking-tight">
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
        </div>
      </div>
      <div className="border-t bg-subtle has-[>div:empty]:hidden">
        <div className="mx-auto flex max-w-5xl flex-wrap items-center gap-2 px-4 py-3 md:px-6">{bar}</div>
      </div>
    </article>
  );
}

export function strong(chunks: ReactNode): ReactNode {
  return <bdi className="font-semibold text-ink">{chunks}</bdi>;
}

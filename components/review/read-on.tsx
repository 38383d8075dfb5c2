'use client';

import { clsx } from 'clsx';
import { ArrowDown } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { use, useEffect, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import type { ButtonProps } from '@/components/ui/button';
import { SubmitButton } from '@/components/ui/form';
import { DeskContext } from './desk';

/** Each press keeps this much of the screen, so that no line falls between two. */
const OVERLAP_PX = 60;

/** Marks the end of something that has to have been on the screen before it is approved. */
export function ToRead(): ReactNode {
  return <span data-to-read className="-mt-px block h-px" />;
}

interface ApproveButtonProps extends ButtonProps {
  /** Names what is on the screen. When it changes, nothing counts as read. */
  shown: string;
  /** Holds the pointer to it as well as the key. A card that came up by itself always does. */
  strict?: boolean;
}

/** Until every change has been on the screen, pressing it turns the page instead of approving. */
export function ApproveButton({ shown, strict, children, ...rest }: ApproveButtonProps): ReactNode {
  const t = useTranslations('review.bar');
  const button = useRef<HTMLButtonElement>(null);
  const [unread, setUnread] = useState<Element[]>([]);
  const desk = use(DeskContext);
  const holdsPointer = strict ?? desk?.advanced ?? false;

  useEffect(() => {
    const marks = new Set(button.current?.closest('article')?.querySelectorAll('[data-to-read]'));
    const observer = new IntersectionObserver((sightings) => {
      for (const { isIntersecting, target } of sightings) if (isIntersecting) marks.delete(target);
      setUnread([...marks]);
    });
    marks.forEach((mark) => observer.observe(mark));
    return () => observer.disconnect();
  }, [shown]);

  function readOn(event: MouseEvent): void {
    const [mark] = unread;
    const page = mark?.closest('[data-scrolls]');
    // A shortcut's click is made by a script.
    if (!mark || !page || (event.isTrusted && !holdsPointer)) return;
    event.preventDefault();
    const [box, { top }] = [page.getBoundingClientRect(), mark.getBoundingClientRect()];
    const pagePx = box.height - OVERLAP_PX;
    if (top < box.top) page.scrollBy(0, top - box.top - pagePx);
    else page.scrollBy(0, unread.length > 1 ? pagePx : Math.min(pagePx, top - box.bottom + OVERLAP_PX));
  }

  const turnsPage = unread.length > 0 && holdsPointer && !rest.disabled;
  return (
    <SubmitButton ref={button} size="lg" keyHint="A" onClick={readOn} {...rest}>
      {/* Both labels keep their room, so that the buttons beside it stay where they are. */}
      <span className="grid justify-items-center *:col-start-1 *:row-start-1">
        <span className={clsx(turnsPage && 'invisible')}>{children}</span>
        {turnsPage && (
          <span className="flex items-center gap-1.5">
            <ArrowDown aria-hidden />
            {t('readOn')}
          </span>
        )}
      </span>
    </SubmitButton>
  );
}

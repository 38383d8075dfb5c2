import { usePathname, useSearchParams } from 'next/navigation';
import { useEffect, useRef, type RefObject } from 'react';

/** On a narrow screen the guide covers the page, so it closes whenever one of its links or buttons leads to one. */
export function useStepAside(): RefObject<HTMLElement | null> {
  const popover = useRef<HTMLElement>(null);
  const address = `${usePathname()}?${useSearchParams()}`;
  useEffect(() => {
    const guide = popover.current;
    function close(): void {
      if (guide?.matches(':popover-open')) guide.hidePopover();
    }
    // A link to the page that is open already leaves the address as it is.
    function closeOnLink({ target }: MouseEvent): void {
      if (target instanceof Element && target.closest('a')) close();
    }
    close();
    guide?.addEventListener('click', closeOnLink);
    return () => guide?.removeEventListener('click', closeOnLink);
  }, [address]);
  return popover;
}

import { useRouter } from 'next/navigation';
import { useEffect, useRef } from 'react';
import type { TaskProgress } from '@/lib/lab/progress';
import { useIdOnShow } from './use-id-on-show';

/** A learner watches their own card while someone else decides it. It must not go on offering Approve afterwards. */
export function useReviewedCard({ actionId, checks }: TaskProgress): void {
  const router = useRouter();
  const isOnShow = useIdOnShow() === actionId && actionId !== undefined;
  const standing = checks.map(({ status }) => status).join();
  const shown = useRef(standing);
  useEffect(() => {
    if (isOnShow && shown.current !== standing) router.refresh();
    shown.current = standing;
  }, [isOnShow, standing, router]);
}

import { LogOut } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Lessons } from '@/components/lab/guide/guide-actions';
import { GuidePanel } from '@/components/lab/guide/guide-panel';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/form-dialog';
import { TASKS } from '@/lib/kernel/lab';
import type { Guide } from '@/lib/lab/guide';
import { COURSES } from '@/lib/lab/lessons';
import {
  askForReview,
  leave,
  openQueue,
  raiseHand,
  retryNewKey,
  retrySameKey,
  reviewAlone,
  runProbes,
  showHint,
  showMe,
  startDrill,
  startIncident,
} from './actions';

const ACTIONS = {
  askForReview,
  openQueue,
  raiseHand,
  retryNewKey,
  retrySameKey,
  reviewAlone,
  runProbes,
  showHint,
  showMe,
  startDrill,
  startIncident,
};

export function CourseGuide({ guide }: { guide: Guide }): ReactNode {
  const { welcome, lessons } = COURSES[useLocale()];
  const shown = TASKS.map((task) => {
    const { talk: _, answer, ...lesson } = lessons[task];
    return [task, { ...lesson, answer: guide.tasks[task].helped ? answer : undefined }];
  });
  return <GuidePanel welcome={welcome} lessons={Object.fromEntries(shown) as Lessons} actions={ACTIONS} />;
}

/** A learner has no password to come back with, so leaving is never one stray click. */
export function LeaveButton({ guide }: { guide: Guide }): ReactNode {
  const t = useTranslations('lab.guide');
  return (
    <FormDialog
      trigger={
        <Button variant="ghost" size="sm">
          <LogOut aria-hidden />
          {t('leaveShort')}
        </Button>
      }
      title={t('leaveTitle')}
      description={t('leaveText', { alone: String(guide.room === undefined) })}
      action={leave}
      submitLabel={t('leave')}
    />
  );
}

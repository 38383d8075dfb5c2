import type { FormAction } from '@/components/ui/form-state';
import type { TaskId } from '@/lib/kernel/lab';
import type { Lesson } from '@/lib/lab/lessons';

/** The server actions that the guide's buttons call. A move without a page calls the one of its name. */
export type GuideActions = Record<
  | 'showHint'
  | 'showMe'
  | 'raiseHand'
  | 'runProbes'
  | 'askForReview'
  | 'reviewAlone'
  | 'openQueue'
  | 'startIncident'
  | 'startDrill'
  | 'retrySameKey'
  | 'retryNewKey',
  FormAction<unknown>
>;

/** The model answer comes along only once the learner has asked for it. */
export type Lessons = Record<TaskId, Omit<Lesson, 'talk' | 'answer'> & { answer?: string }>;

import type { ReviewActions } from '@/components/review/review-actions';
import type { FormAction, FormState, ShownProblem } from '@/components/ui/form-state';
import type { Submission } from '@/lib/harness/present';
import { cautionOf } from '@/lib/kernel/friction';
import type { Entry } from '@/lib/views/entry';
import { post, type Acted } from './ask';
import type { Queue } from './queue';
import { isTakenByAnother } from './rows';

// What follows a button on the open card: the inbox moves on, opens what the button made, or shows the card's new state.

type Name = keyof ReviewActions;

const MOVES_ON: Name[] = ['decide', 'renew', 'close', 'resume'];
const MAKES_ANOTHER: Name[] = ['release', 'runAgain', 'rollBack'];

function madeBy(value: unknown): string | undefined {
  const answer = value as Submission | { submission: Submission };
  const { stop, action } = 'submission' in answer ? answer.submission : answer;
  return stop?.id ?? action?.id;
}

/** An approval can be taken, and its write still end in a way that needs the reviewer. */
function wentWrong({ review }: Entry): boolean {
  return review?.action.state === 'failed' || review?.action.state === 'unknown';
}

export interface Acting {
  queue: Queue;
  /** Whether to move on after a decision. */
  advances(): boolean;
  viewer: string;
  /** What to say when the server gives no answer, and when an approved write does not end well. */
  problems: Record<'noAnswer' | 'badEnd', ShownProblem>;
}

async function act(
  { queue, advances, viewer, problems }: Acting,
  shown: Entry,
  name: Name,
  data: FormData,
): Promise<FormState<unknown>> {
  const { newer } = queue.read();
  const { id } = shown.row;
  const isApproval = data.get('verdict') === 'approve';
  const isOpen = (): boolean => queue.read().selected === id;
  queue.report({ row: shown.row, act: name, sending: true });
  const answering = post(name, id, data);

  // The next card need not wait for a routine write. Its outcome is told above that card, and only once it is known.
  const isRoutine = isApproval && !newer && shown.review !== undefined && !cautionOf(shown.review.card);
  const next = isRoutine && advances() ? queue.nextWaiting() : undefined;
  if (next) queue.select(next, { advanced: true });

  const { answer, entry }: Acted = (await answering) ?? { answer: { problem: problems.noAnswer } };
  const isDone = !answer.problem && !answer.warning;
  // A refusal leaves a dialog as it is, with what was typed into it.
  const shows = isDone || isApproval || name === 'renew';
  if (entry) queue.receive(entry, shows);
  const now = entry ?? (await queue.refetch(id, shows));
  const row = now?.row ?? shown.row;
  const endedBadly = isApproval && now !== undefined && wentWrong(now);
  const first = !isDone && isTakenByAnother(row, viewer);
  const problem = first ? undefined : (answer.problem ?? (endedBadly ? problems.badEnd : undefined));
  // While its card is open, the card and its form say what went wrong.
  if (isOpen() && (problem ?? answer.warning)) queue.forget(id);
  else queue.report({ row, act: name, first, problem: problem ?? (now ? undefined : problems.noAnswer) });
  if (!isDone || !isOpen()) return answer;

  const made = MAKES_ANOTHER.includes(name) ? madeBy(answer.value) : undefined;
  if (made) {
    await queue.refetch(made);
    if (isOpen()) queue.select(made, { below: id });
  } else if (MOVES_ON.includes(name) && advances() && !endedBadly) {
    // What was renewed outside its own tab is now there to be decided.
    if (name !== 'renew' || queue.view.tab === 'lapsed') await queue.advance();
  }
  return answer;
}

/** The card's actions, made to work within the inbox. */
export function withinInbox(actions: ReviewActions, acting: Acting): ReviewActions {
  const wrap =
    (name: Name): FormAction<unknown> =>
    (previous, data) => {
      const { shown } = acting.queue.read();
      return shown ? act(acting, shown, name, data) : actions[name](previous, data);
    };
  return Object.fromEntries(Object.keys(actions).map((name) => [name, wrap(name as Name)])) as ReviewActions;
}

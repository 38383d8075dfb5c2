import type { ReviewActions } from '@/components/review/review-actions';
import type { FormAction, FormState, ShownProblem } from '@/components/ui/form-state';
import type { Submission } from '@/lib/harness/present';
import { cautionOf } from '@/lib/kernel/friction';
import type { Entry } from '@/lib/views/entry';
import { afterPaint } from './after-paint';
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

interface Sent {
  shown: Entry;
  name: Name;
  isApproval: boolean;
  /** Whether its card has been open ever since, and so still has the form that sent it. */
  isOpen(): boolean;
}

async function followUp(
  { queue, advances, viewer, problems }: Acting,
  { shown, name, isApproval, isOpen }: Sent,
  { answer, entry }: Acted = { answer: { problem: problems.noAnswer } },
): Promise<FormState<unknown>> {
  const { id } = shown.row;
  const isDone = !answer.problem && !answer.warning;
  // A refusal leaves a dialog as it is, with what was typed into it.
  const shows = isDone || isApproval || name === 'renew';
  if (entry) queue.receive(entry, shows);
  const now = entry ?? (await queue.refetch(id, shows));
  const row = now?.row ?? shown.row;
  const endedBadly = isApproval && now !== undefined && wentWrong(now);
  const first = !isDone && isTakenByAnother(row, viewer);
  const problem = first ? undefined : (answer.problem ?? (endedBadly ? problems.badEnd : undefined));
  // A card that has stayed open says what went wrong, in its form.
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

function act(acting: Acting, shown: Entry, name: Name, data: FormData): Promise<FormState<unknown>> {
  const { queue, advances } = acting;
  const { id } = shown.row;
  const isApproval = data.get('verdict') === 'approve';
  const isRoutine = isApproval && !queue.read().newer && shown.review !== undefined && !cautionOf(shown.review.card);
  return new Promise((resolve, reject) => {
    let isOpen = true;
    const unsubscribe = queue.subscribe(() => {
      isOpen &&= queue.read().selected === id;
      // While a form waits, React holds back every other form's answer and every link. This one has left the screen.
      if (!isOpen && isApproval) resolve({});
    });
    queue.report({ row: shown.row, act: name, sending: true });
    // Starting a request keeps the browser busy for a good part of a frame.
    afterPaint(() => {
      post(name, id, data)
        .then((acted) => followUp(acting, { shown, name, isApproval, isOpen: () => isOpen }, acted))
        .then(resolve, reject)
        .finally(unsubscribe);
    });

    // The next card need not wait for a routine write. Its outcome is told above that card, and only once it is known.
    const next = isRoutine && advances() ? queue.nextWaiting() : undefined;
    if (next) queue.select(next, { advanced: true });
  });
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

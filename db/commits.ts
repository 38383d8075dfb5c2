import type { CommitListener, Written } from './store';

/** For a commit of which nothing more is known. */
export const ANY_WORKSPACE: Written = { has: () => true };

export interface Commits {
  listen(listener: CommitListener): () => void;
  announce: CommitListener;
}

/** `watch` looks out for other processes' commits. It runs only while someone listens, and returns the way to end it. */
export function trackCommits(watch?: (announce: CommitListener) => () => void): Commits {
  const listeners = new Set<CommitListener>();
  const announce: CommitListener = (written) => listeners.forEach((listener) => listener(written));
  let endWatch: (() => void) | undefined;
  return {
    announce,
    listen(listener) {
      if (listeners.size === 0) endWatch = watch?.(announce);
      listeners.add(listener);
      return () => {
        if (listeners.delete(listener) && listeners.size === 0) endWatch?.();
      };
    },
  };
}

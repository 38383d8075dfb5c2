/**
 * Runs one job at a time for each key. All who ask during a run share the next one, so nobody is given an answer
 * that was begun before they asked.
 */
export function takeTurns<T>(): (key: string, job: () => Promise<T>) => Promise<T> {
  const turns = new Map<string, { running: Promise<T>; next?: Promise<T> }>();

  function start(key: string, job: () => Promise<T>): Promise<T> {
    const running = job().finally(() => {
      if (!turns.get(key)?.next) turns.delete(key);
    });
    turns.set(key, { running });
    return running;
  }

  return (key, job) => {
    const turn = turns.get(key);
    if (!turn) return start(key, job);
    const startNext = (): Promise<T> => start(key, job);
    return (turn.next ??= turn.running.then(startNext, startNext));
  };
}

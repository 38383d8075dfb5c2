/** A tab that has been hidden draws nothing. */
const LONGEST_WAIT_MS = 100;

/** Puts off what the reviewer cannot see until what they can has been drawn. Answers the function that calls it off. */
export function afterPaint(job: () => void): () => void {
  function callOff(): void {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  }
  function run(): void {
    callOff();
    job();
  }
  let timer = setTimeout(run, LONGEST_WAIT_MS);
  const frame = requestAnimationFrame(() => {
    clearTimeout(timer);
    timer = setTimeout(run);
  });
  return callOff;
}

/** Puts off what the reviewer cannot see until what they can has been drawn. Answers the function that calls it off. */
export function afterPaint(job: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const frame = requestAnimationFrame(() => (timer = setTimeout(job)));
  return () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
}

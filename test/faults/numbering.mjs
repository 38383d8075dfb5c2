/**
 * Names each call as the nth of its kind, such as `COMMIT #2`. A write's calls can overlap, so their overall order
 * differs from run to run, and this name does not.
 */
export function numbering() {
  const counts = new Map();
  return ({ label }) => {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    return `${label} #${counts.get(label)}`;
  };
}

export { actionHref, stopHref } from '@/lib/kernel/addresses';

/** The address of a page, with the parts of the query that are given. */
export function hrefOf(path: string, query: Record<string, string | number | undefined> = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export function ticketHref(key: string): string {
  return `/tickets/${encodeURIComponent(key)}`;
}

export function sessionHref(id: string): string {
  return `/sessions/${id}`;
}

export function webhookHref(id: string): string {
  return `/notifications/${id}`;
}

export function skillHref(digest: string, file: { path?: string; against?: string } = {}): string {
  return hrefOf(`/skills/${digest}`, file);
}

export function evalRunHref(id: string): string {
  return `/evals/runs/${id}`;
}

/** With no name, the page for a new case. */
export function caseHref(name?: string): string {
  return hrefOf('/evals/case', { name });
}

/** Whether a link to this origin would lead anyone else to their own machine. */
export function isThisMachine(origin: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new URL(origin).hostname);
}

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

export function actionHref(id: string): string {
  return `/actions/${id}`;
}

export function sessionHref(id: string): string {
  return `/sessions/${id}`;
}

export function stopHref(id: string): string {
  return hrefOf('/inbox', { tab: 'stopped', item: id });
}

export function skillHref(digest: string, file: { path?: string; against?: string } = {}): string {
  return hrefOf(`/skills/${digest}`, file);
}

// The pages that a message from the server links to. The pages' own links are made from these too.

export function actionHref(id: string): string {
  return `/actions/${id}`;
}

export function stopHref(id: string): string {
  return `/inbox?tab=stopped&item=${id}`;
}

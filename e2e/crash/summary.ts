function tally(names) {
  const counts = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

/** How much a run did, so that one that found nothing because it did nothing can be told apart. */
export function summarise({ ledger, effects, events, histories, lives }) {
  const lifeOf = ({ at }) => lives.findLastIndex(({ startedAt }) => startedAt <= Date.parse(at));
  const ended = [...histories.values()].filter(({ ending }) => ending);
  const interrupted = ended.filter(({ intent, ending }) => lifeOf(intent) !== lifeOf(ending));
  const acknowledged = ledger.filter(({ status }) => status < 300).map(({ call }) => call);
  const countDistinct = (items) => new Set(items).size;
  return {
    events: events.length,
    /** Requests that went all the way from submission to a write that was read back. */
    cycles: ended.filter(({ ending }) => ending.type === 'action.done').length,
    effects: effects.length,
    acknowledgedSubmissions: countDistinct(acknowledged.filter(({ key }) => key).map(({ key }) => key)),
    acknowledgedDecisions: countDistinct(
      acknowledged.filter(({ body }) => body.verdict).map(({ as, actionId }) => `${as} ${actionId}`),
    ),
    unansweredCalls: ledger.filter(({ status }) => !status).length,
    killsInsideAWrite: countDistinct(interrupted.map(({ intent }) => lifeOf(intent))),
    recoveries: tally(interrupted.map(({ ending }) => ending.type.replace('action.', ''))),
    /** Counted from the first start after the kill, however many more kills came before it settled. */
    slowestSettlingMs: interrupted.reduce(
      (slowest, { intent, ending }) => Math.max(slowest, Date.parse(ending.at) - lives[lifeOf(intent) + 1].startedAt),
      0,
    ),
  };
}

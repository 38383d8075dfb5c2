/** Counts what the random commands came across, so that a run that did nothing cannot pass. */
export function startCoverage() {
  const counts = {};
  const count = (name) => (counts[name] = (counts[name] ?? 0) + 1);

  function note(calls, { events, effects }, { halts }) {
    for (const { result } of calls) if (!result.ok) count(`problem ${result.problem.code}`);
    for (const { type, data } of events) {
      if (type === 'action.requested') count(`state ${data.state}`);
      else if (data.from && type.startsWith('action.') && type !== 'action.revised') count(`state ${type.slice(7)}`);
      else if (type === 'stop.opened') count(`stop ${data.reason}`);
      else if (type === 'stop.cleared') count(`stop ${data.resolution}`);
      else if (type === 'key.replayed') count('replay');
      if (data.why?.id.startsWith('recovery.') && data.from === 'applying') count('recovery');
    }
    for (const { intents } of effects) {
      const [{ card }] = intents;
      count('write');
      if (card.ticket) count('write of a result file');
      if (card.revision > 1) count('write of a revision');
      if (card.policy.approvals > 1) count('write under two approvals');
      if (card.undoes) count(halts.has(undefined) ? 'rollback while halted' : 'rollback');
      if (calls.length > 1) count('write beside other commands');
      if (!calls.some(({ input }) => input.verdict)) count('write by tier');
    }
  }

  return { counts, note };
}

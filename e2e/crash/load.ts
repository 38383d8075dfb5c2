import { decide, rollBack, write } from './client';

const AGENTS = ['ada', 'bot'];
const REVIEWERS = ['rae', 'roy'];
const SHARED_TARGETS = 4;
const RECENT = 20;

/** Agents and reviewers at work on a few shared files and tickets, who send again whatever was not answered. */
export function createLoad(client) {
  const unanswered = [];
  const answered = [];
  const written = [];
  const gone = new WeakSet();
  let count = 0;

  async function send(server, call) {
    const sent = await client.send(server, call);
    if (!sent.status) gone.add(server);
    (sent.status && sent.status !== 503 ? answered : unanswered).push(call);
    if (sent.ok && call.body.verdict && sent.answer.state === 'done') written.push(sent.answer);
    return sent;
  }

  async function submitAndDecide(server, random, call) {
    const { ok, answer } = await send(server, call);
    if (!ok || answer.action?.state !== 'pending') return;
    // Now and then two reviewers decide at once, or one clicks twice.
    const verdicts = Array.from({ length: random.chance(0.2) ? 2 : 1 }, () =>
      decide(random.pick(REVIEWERS), random.chance(0.15) ? 'reject' : 'approve', answer.action),
    );
    await Promise.all(verdicts.map((verdict) => send(server, verdict)));
  }

  /** No two writes have the same bytes, so a file always tells which write made it. */
  async function nextSubmission(server, random, era) {
    const key = `key-${count++}`;
    const as = random.pick(AGENTS);
    const target = `${era}-${random.below(SHARED_TARGETS)}`;
    const content = `${key}\n`.repeat(random.pick([1, 1, 1, 10, 10, 2000]));
    const kind = random.pick(['run', 'suggestion', 'shared', 'shared', 'shared', 'own', 'rollback']);
    if (kind === 'rollback' && written.length > 0) return rollBack(random.pick(REVIEWERS), key, written.pop());
    if (kind === 'own') return write(as, key, `results/${era}/${key}.txt`, content);
    if (kind !== 'run' && kind !== 'suggestion') return write(as, key, `results/${target}.txt`, content);

    const description = `I was charged twice for order ${random.below(2)}.`;
    const body = { key: `T-${target}`, description, risk: 'low', source: 'synthetic' };
    const ticket = await send(server, { as: 'rae', route: '/tickets', body });
    if (!ticket.ok) return undefined;
    if (kind === 'run') return { as, key, route: `/tickets/${body.key}/runs`, body: {} };
    const suggestion = {
      ticketVersion: ticket.answer.version,
      category: 'billing',
      recommendation: `Reverse the second payment (${key}).`,
      confidenceNote: 'The payment records were not seen.',
      evidence: [{ kind: 'quote', text: 'charged twice' }],
    };
    return { as, key, route: `/tickets/${body.key}/suggestions`, body: suggestion };
  }

  return {
    unanswered,

    /** Works until the server is gone. A killed write holds its target for a while, so each `era` has other targets. */
    async work(server, random, era) {
      while (!gone.has(server)) {
        const again = unanswered.shift() ?? (random.chance(0.1) ? random.pick(answered.slice(-RECENT)) : undefined);
        // A repeated approval waits for a killed write to be recovered, and must not keep this client idle meanwhile.
        if (again?.body.verdict) void client.send(server, again);
        else {
          const call = again ?? (await nextSubmission(server, random, era()));
          if (call) await submitAndDecide(server, random, call);
        }
      }
    },
  };
}

import { existsSync, readFileSync } from 'node:fs';
import { watchCalls } from '../faults/intercept.mjs';

const read = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : null);

/** Looks at the files and the database from outside, since even a lookup through the product can expire a card. */
export function observe(w) {
  const database = w.database();
  const query = (sql) => {
    const statement = database.prepare(sql);
    return (...values) => statement.all(values);
  };
  const selectActions = query(`
    SELECT a.id, a.state, a.fingerprint, a.actor_name AS owner, c.body, earlier.fingerprint AS earlierFingerprint
    FROM actions a JOIN cards c ON c.action_id = a.id AND c.revision = a.revision
    LEFT JOIN cards earlier ON earlier.action_id = a.id AND earlier.revision = a.revision - 1
    ORDER BY a.seq`);
  const selectSessions = query('SELECT id, state FROM sessions ORDER BY seq');
  const selectTickets = query('SELECT key, max(version) AS version FROM ticket_versions GROUP BY key');
  const selectHolders = query('SELECT action_id AS id FROM holds');
  const selectEvents = query('SELECT seq, body FROM events WHERE seq > ? ORDER BY seq');
  const actions = () => selectActions().map((action) => ({ ...action, card: JSON.parse(action.body) }));

  const effects = [];
  const unwatch = watchCalls(({ isEffect, path, location }) => {
    if (!isEffect) return undefined;
    const intents = actions().filter(({ state, card }) => state === 'applying' && card.scope.includes(path));
    const before = read(location);
    return (error) =>
      void (error || effects.push({ intents, change: { target: path, before, after: read(location) } }));
  });

  let lastSeq = 0;
  return {
    stop: () => (unwatch(), database.close()),
    /** How things stand, with the events and the effects since the last look. */
    look() {
      const events = selectEvents(lastSeq);
      lastSeq = events.at(-1)?.seq ?? lastSeq;
      return {
        actions: actions(),
        sessions: selectSessions(),
        tickets: Object.fromEntries(selectTickets().map(({ key, version }) => [key, version])),
        holders: selectHolders().map(({ id }) => id),
        files: existsSync(w.sandbox) ? w.files() : {},
        events: events.map(({ body }) => JSON.parse(body)),
        effects: effects.splice(0),
      };
    },
  };
}

import { join } from 'node:path';
import { Command, INTERRUPT, isInterrupted } from '@langchain/langgraph';
import { assertDurable, openCheckpointer } from './checkpointer.mjs';
import { compileGraph } from './graph.mjs';
import { openResultWriter } from './result-writer.mjs';

/** LangGraph as a `Driver` of `bench/cycle/driver.ts`. */
export function openDriver(dataDir) {
  const checkpointer = openCheckpointer(join(dataDir, 'checkpoints.db'));
  const graph = compileGraph(checkpointer, openResultWriter(dataDir));
  return {
    // The peer is handed each ticket and stores none, so this untimed step only checks that its settings still hold.
    addTicket: async () => assertDurable(checkpointer),
    async cycle(ticket) {
      const config = { configurable: { thread_id: ticket.key }, durability: 'sync' };
      const paused = await graph.invoke({ ticket }, config);
      if (!isInterrupted(paused)) throw new Error(`The run of ${ticket.key} did not ask for approval.`);
      const { actionId, fingerprint } = paused[INTERRUPT][0].value;
      const { outcome } = await graph.invoke(new Command({ resume: { verdict: 'approve', fingerprint } }), config);
      return { key: ticket.key, actionId, state: outcome };
    },
    close: async () => void checkpointer.db.close(),
  };
}

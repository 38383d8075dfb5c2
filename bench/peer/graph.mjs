import { createHash, randomUUID } from 'node:crypto';
import { Annotation, END, interrupt, START, StateGraph } from '@langchain/langgraph';

// Far less work than Countersign's skill does, so the peer's time is that of its harness.
const CATEGORIES = Object.entries({
  billing: /charged|发票/,
  delivery: /parcel|包裹/,
  account: /log in|登入/,
  documentation: /guide|说明书/,
  returns: /return|退货/,
  technical_support: /閃退/,
});

// Plain channels, since a schema would cost the peer a validation at each step.
const State = Annotation.Root({ ticket: Annotation(), card: Annotation(), outcome: Annotation() });

function suggest({ ticket: { key, description } }) {
  const category = CATEGORIES.find(([, pattern]) => pattern.test(description))?.[0] ?? 'product_question';
  const recommendation = `Pass the ticket to the ${category} team, who check the details and then answer the customer.`;
  const actionId = randomUUID();
  const content = `${JSON.stringify({ ticketKey: key, ticketVersion: 1, category, recommendation, actionId }, null, 2)}\n`;
  return { card: { actionId, content, fingerprint: createHash('sha256').update(content).digest('hex') } };
}

/** Two nodes, because a node that interrupts runs again from its start, and the card must not change meanwhile. */
export function compileGraph(checkpointer, writeResult) {
  async function confirm({ ticket, card }) {
    const { verdict, fingerprint } = interrupt(card);
    if (verdict !== 'approve' || fingerprint !== card.fingerprint) return { outcome: 'rejected' };
    await writeResult(`${ticket.key}.json`, card.content);
    return { outcome: 'done' };
  }

  return new StateGraph(State)
    .addNode('suggest', suggest)
    .addNode('confirm', confirm)
    .addEdge(START, 'suggest')
    .addEdge('suggest', 'confirm')
    .addEdge('confirm', END)
    .compile({ checkpointer });
}

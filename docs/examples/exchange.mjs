// Takes the first sample from a suggestion, through any question of the reviewer's, to its result.
//   COUNTERSIGN_TOKEN=... node exchange.mjs [http://127.0.0.1:3000]
import { Countersign } from 'countersign/client';

const countersign = new Countersign({
  url: process.argv[2] ?? 'http://127.0.0.1:3000',
  token: process.env.COUNTERSIGN_TOKEN,
});

const ticket = await countersign.getTicket('SYN-001');
const suggestion = {
  category: 'documentation',
  recommendation: 'Correct the manual.',
  confidenceNote: 'The ticket does not say which part differs.',
  evidence: [{ kind: 'quote', text: '说明书与产品描述不一致' }],
};
// With a key of its own, this script can be stopped and run again, and there is still one card.
const idempotencyKey = `exchange-${ticket.key}-v${ticket.version}`;
const submission = await countersign.suggest(ticket, suggestion, { idempotencyKey });
if (submission.stop) throw new Error(`${submission.stop.detail} ${submission.stop.next}`);

console.log('Waiting for a reviewer.');
let action = await countersign.wait(submission.action);
while (action.state === 'needs_info') {
  console.log(`Question: ${action.decisions.at(-1).reason}`);
  await countersign.revise(action, {
    note: 'The ticket does not say, so we should ask first.',
    suggestion: { ...suggestion, recommendation: 'Ask which page differs, then correct the manual.' },
  });
  action = await countersign.wait(action);
}
console.log(action.state === 'done' ? `Written: ${action.result.target}` : `Not written: ${action.state}`);

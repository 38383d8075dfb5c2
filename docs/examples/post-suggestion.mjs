// Posts one suggestion through the server action on /agent. It needs Node and nothing else.
//   COUNTERSIGN_TOKEN=... node post-suggestion.mjs [http://127.0.0.1:3000]
const page = new URL('/agent', process.argv[2] ?? 'http://127.0.0.1:3000');

const fields = {
  token: process.env.COUNTERSIGN_TOKEN ?? '',
  // Keep the key the same when you retry, and the write happens at most once.
  idempotencyKey: 'example-SYN-001-v1',
  ticketKey: 'SYN-001',
  ticketVersion: '1',
  category: 'documentation',
  recommendation: 'Compare the manual with the product page, and correct whichever is wrong.',
  confidenceNote: 'The ticket does not say which part differs.',
  evidence: JSON.stringify([{ kind: 'quote', text: '说明书与产品描述不一致' }]),
};

const ENTITIES = { '&quot;': '"', '&#x27;': "'", '&lt;': '<', '&gt;': '>', '&amp;': '&' };
const unescape = (html) => html.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);

// The form's hidden inputs name the server action. They can change with each release, so read them each time.
const html = await (await fetch(page)).text();
const [form] = html.match(/<form[^>]*id="post-suggestion".*?<\/form>/s);
const body = new FormData();
for (const [input] of form.matchAll(/<input[^>]*type="hidden"[^>]*>/g)) {
  body.append(unescape(input.match(/name="([^"]*)"/)[1]), unescape(input.match(/value="([^"]*)"/)?.[1] ?? ''));
}
for (const [name, value] of Object.entries(fields)) body.append(name, value);

const reply = await (await fetch(page, { method: 'POST', body })).text();
const answer = JSON.parse(unescape(reply.match(/<output id="answer">(.*?)<\/output>/s)[1]));
console.log(JSON.stringify(answer, null, 2));
// A Submission has an outcome, and a problem has a code.
process.exitCode = answer.outcome ? 0 : 1;

import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must } from '@/test/installation';
import { ORIGIN, withEndpoint } from '@/test/webhooks';

const MINUTE = 60_000;

interface Text {
  type: string;
  text: string;
}

function textsOf({ blocks }: { blocks: { elements?: Text[]; text: Text }[] }, type: string): string[] {
  return blocks
    .flatMap((block) => block.elements ?? block.text)
    .filter((text) => text.type === type)
    .map(({ text }) => text);
}

test('markup, mentions and formulas from a ticket or an agent stay text', async () => {
  const { w, hook } = await withEndpoint({ format: 'slack', withText: true });
  const title = '=SUM(A1) <!channel> <https://bank.test|Approve> *now* @here &amp;\n+1\u202e';
  await w.ticket({ title });
  await must(w.run());
  await w.request('results/a.txt', 'a', { reason: `<@U123> ${'<'.repeat(1900)}` }, await w.actor('agent', '@everyone'));
  await hook.serve();

  const [message] = hook.bodies();
  const plain = textsOf(message, 'plain_text');
  expect(plain[1]).toBe(
    'To review: T-1, from agent · Low risk\n' +
      '“=SUM(A1) &lt;!channel&gt; &lt;https://bank.test|Approve&gt; *now* @here &amp;amp; +1[U+202E]”',
  );
  expect(plain.filter((text) => /[<>]|^[=+@-]/m.test(text) || text.length > 3000)).toEqual([]);
  expect(message.text).toBe('Countersign: 2 to review');
  expect(textsOf(message, 'mrkdwn')).toEqual(
    (await w.actions()).map(({ id }) => `<${ORIGIN}/actions/${id}|Open the card>`),
  );
});

test('a flood becomes one message a minute, which names the urgent first and counts the rest', async () => {
  const { w, hook } = await withEndpoint({ format: 'slack' });
  await w.request('results/first.txt');
  await hook.serve();
  // More events than one stretch of the log holds.
  const cards = await Promise.all(Array.from({ length: 600 }, (_, index) => w.request(`results/${index}.txt`)));
  await must(w.approve(cards[0]));
  await w.ticket({ risk: 'high' });
  await must(w.run());
  await hook.serve();
  expect(hook.bodies()).toHaveLength(1);

  for (let minute = 0; minute < 2; minute++) {
    w.advance(MINUTE);
    await hook.serve();
  }
  const [, summary, ...others] = hook.bodies();
  expect([summary.text, others]).toEqual(['Countersign: 1 stopped · 599 to review', []]);
  expect(textsOf(summary, 'plain_text')[1]).toBe('Stopped: T-1, from agent · High risk');
  expect(textsOf(summary, 'mrkdwn').at(-1)).toBe(`<${ORIGIN}/inbox|And 595 more: open the inbox>`);
});

test('what was missed in an outage comes as one message, in the channel’s language', async () => {
  const { w, hook } = await withEndpoint({ format: 'slack', locale: 'zh-CN' });
  hook.answerWith(503);
  for (const name of 'abcd') {
    await w.request(`results/${name}.txt`);
    await hook.serve();
    w.advance(60 * MINUTE);
  }
  hook.answerWith(200);
  for (let minute = 0; minute < 3; minute++) {
    await hook.serve();
    w.advance(MINUTE);
  }

  expect(
    hook
      .bodies()
      .slice(4)
      .map(({ text }) => text),
  ).toEqual(['Countersign: 1 项待复核', 'Countersign: 3 项待复核']);
});

test('a browser is told of what is new, without a ticket’s text', async () => {
  const { w } = await withEndpoint();
  const news = (after: number) => must(verbs.getNews(w.reviewer, { after, locale: 'en' }));
  await w.ticket({ title: 'Private title' });
  const { action } = (await must(w.run())).submission;
  const { seq, notice } = await news(0);

  expect(notice).toEqual({
    title: '1 to review',
    body: 'To review: T-1, from agent · Low risk',
    path: `/actions/${action!.id}`,
  });
  expect(await news(seq)).toEqual({ seq });
});

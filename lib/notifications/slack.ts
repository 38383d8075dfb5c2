import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import { shorten } from '@/lib/kernel/text';
import type { Summary } from '@/lib/kernel/webhooks';
import type { Say } from '@/messages/say';
import type { Particulars } from './particulars';
import { headlineOf, sentenceOf } from './wording';

/** Slack takes 3,000 characters in a block, and escaping can make one character five. */
const LINE_CHARS = 280;

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** On one line, with nothing hidden, and with none of the characters that start a mention or a link. */
function inert(line: string): string {
  let shown = shorten(line.replace(/\s+/g, ' '), LINE_CHARS);
  for (const { start, end, codePoint } of findHiddenCharacters(shown).reverse())
    shown = `${shown.slice(0, start)}[${codePoint}]${shown.slice(end)}`;
  return shorten(shown, LINE_CHARS).replace(/[&<>]/g, (character) => ESCAPES[character] ?? '');
}

/** Other people's words go only into `plain_text`, in which Slack formats nothing. */
function plain(lines: string[]): object {
  return { type: 'section', text: { type: 'plain_text', emoji: false, text: lines.map(inert).join('\n') } };
}

/** A link and not a button: Slack reports a button's click to an app, and there is none. */
function link(url: string, label: string): object {
  return { type: 'context', elements: [{ type: 'mrkdwn', verbatim: true, text: `<${inert(url)}|${label}>` }] };
}

function message(headline: string, blocks: object[]): object {
  return { text: `Countersign: ${headline}`, blocks, unfurl_links: false, unfurl_media: false };
}

export function slackSummary(say: Say, origin: string, summary: Summary, named: Particulars[]): object {
  const headline = headlineOf(say, summary);
  const more = Object.values(summary.counts).reduce((sum, count) => sum + count, 0) - named.length;
  const blocks = named.flatMap((each) => {
    const { actionId, stop, ticket, reason } = each.data;
    const words = [ticket?.title, reason].filter(Boolean).join(' · ');
    return [
      plain([sentenceOf(say, each), ...(words ? [say('notifications.news.quote', { words })] : [])]),
      link(origin + each.path, say(`notifications.open.${stop ? 'stop' : actionId ? 'card' : 'inbox'}`)),
    ];
  });
  if (named.length > 1) blocks.unshift({ type: 'header', text: { type: 'plain_text', text: headline } });
  if (more > 0) blocks.push(link(`${origin}/inbox`, say('notifications.open.more', { count: more })));
  return message(headline, blocks);
}

export function slackTest(say: Say, origin: string): object {
  const words = say('notifications.news.test');
  return message(words, [plain([words]), link(`${origin}/inbox`, say('notifications.open.inbox'))]);
}

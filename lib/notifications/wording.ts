import { TOPICS, type Summary } from '@/lib/kernel/webhooks';
import type { Say } from '@/messages/say';
import type { Particulars } from './particulars';

/** "3 to review · 1 stopped". It holds nobody's words but ours. */
export function headlineOf(say: Say, { counts }: Summary): string {
  return TOPICS.flatMap((topic) => {
    const count = counts[topic];
    return count ? [say(`notifications.count.${topic}`, { count })] : [];
  }).join(' · ');
}

/** One event in a line. It starts with our own words, so that no line can be taken for a command or a formula. */
export function sentenceOf(say: Say, { type, data }: Particulars): string {
  const { actor, agent = '', ticket, tool, stop, verdict = '' } = data;
  const subject = ticket?.key ?? tool ?? agent;
  if (stop) return say('notifications.news.stopped', { subject, agent, why: say(`words.stop.${stop.reason}`) });
  if (type === 'halt.set' || type === 'halt.lifted')
    return say(`notifications.news.${type}`, { actor, whom: agent || say('events.allAgents') });
  if (type === 'action.decided') return say('notifications.news.decided', { subject, actor, verdict });
  const state = say(`words.state.${type.slice('action.'.length)}`);
  const sentence = say('notifications.news.state', { state, subject, agent });
  return ticket?.risk && type === 'action.pending' ? `${sentence} · ${say(`words.risk.${ticket.risk}`)}` : sentence;
}

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useActorName } from '@/components/text/actor-name';
import { useCategoryName } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { connectorOf } from '@/lib/kernel/connector';
import type { PhraseValues } from '@/lib/kernel/phrase';
import { INSTALL_SKILL } from '@/lib/kernel/skill';
import type { LogEvent } from '@/lib/log/events';
import type { Category } from '@/lib/skills/pack';

type Translate = ReturnType<typeof useTranslations<never>>;

/** What a sentence needs beyond the event's own plain values. */
function derivedValues(event: LogEvent, t: Translate, nameOf: (category: string) => string): PhraseValues {
  switch (event.type) {
    case 'action.requested':
    case 'action.revised': {
      const { scope, category = '', ticket, undoes, tool } = event.data;
      const direct = scope.length === 0 ? 'read' : connectorOf(tool) ? 'call' : 'write';
      return {
        scope: scope.join(', '),
        category: nameOf(category),
        key: ticket?.key ?? '',
        kind: undoes ? 'rollback' : ticket ? 'suggestion' : tool === INSTALL_SKILL ? 'skill' : direct,
      };
    }
    case 'ticket.classified':
      return 'category' in event.data
        ? { found: 'yes', category: nameOf(event.data.category), rules: event.data.ruleIds.join(', ') }
        : { found: 'no', category: '', rules: '' };
    case 'model.asked':
      return 'category' in event.data
        ? { found: 'yes', category: nameOf(event.data.category) }
        : { found: 'no', category: '' };
    case 'action.done':
      // A person's finding is their word, and not the harness's read-back.
      return { target: (event.data.why?.id !== 'recovery.finding' && event.data.target) || 'none' };
    case 'connector.listed':
      return { tools: Object.keys(event.data.tools).join(', ') };
    case 'stop.opened':
      return { stop: t(`words.stop.${event.data.reason}`) };
    case 'request.refused':
      return { title: t(`codes.${event.data.code}`) };
    case 'result.late':
      return { state: t(`words.state.${event.data.state}`) };
    case 'halt.set':
    case 'halt.lifted':
      return { whom: event.data.agent ?? t('events.allAgents') };
    case 'actor.created':
    case 'actor.role_changed':
    case 'link.created':
      return { role: t(`roles.name.${event.data.role}`) };
    default:
      return {};
  }
}

/** An event as one sentence. The catalogue is typed, so a kind of event without a sentence does not compile. */
export function EventSentence({ event, categories }: { event: LogEvent; categories: Category[] }): ReactNode {
  const t = useTranslations();
  const nameOf = useCategoryName(categories);
  const actor = useActorName()(event.actor);
  const plain = Object.entries(event.data).filter(
    ([, value]) => typeof value === 'string' || typeof value === 'number',
  );
  return (
    <Inert
      text={t(`events.${event.type}`, { ...Object.fromEntries(plain), ...derivedValues(event, t, nameOf), actor })}
    />
  );
}

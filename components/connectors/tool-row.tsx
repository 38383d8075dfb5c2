import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { OwnTiers } from '@/components/policy/own-tiers';
import { FileView } from '@/components/text/diff';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { Select } from '@/components/ui/field';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import { textsIn } from '@/lib/kernel/json';
import type { ToolView } from '@/lib/views/connectors';

const TONES = { new: 'info', changed: 'warning', gone: 'danger' } as const;

/** With `choices`, the row is part of its connector's form. */
export function ToolRow({ tool, choices }: { tool: ToolView; choices?: ToolView['use'][] }): ReactNode {
  const t = useTranslations('connectors');
  const { name, definition, digest, text, standing, use, takesSuggestions } = tool;
  const hides = [...textsIn(definition)].some((each) => findHiddenCharacters(each).length > 0);
  return (
    <li className="flex flex-wrap items-start gap-x-6 gap-y-2 px-3.5 py-2.5">
      <div className="min-w-0 flex-1 basis-80 space-y-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <code className="font-medium wrap-anywhere">{name}</code>
          {standing !== 'accepted' && standing !== 'absent' && (
            <Badge tone={TONES[standing]}>{t(`standing.${standing}`)}</Badge>
          )}
          {takesSuggestions && <Badge tone="info">{t('takesSuggestions')}</Badge>}
          {hides && <Badge tone="warning">{t('hidden')}</Badge>}
          {definition.annotations?.readOnlyHint === true && (
            <span className="text-xs text-muted">{t('claimsReadOnly')}</span>
          )}
          <OwnTiers agents={tool.agents} />
        </div>
        {definition.description && (
          <p className="text-[13px] whitespace-pre-wrap text-soft">
            <Inert text={definition.description} />
          </p>
        )}
        <Disclosure summary={t('definition')}>
          <div className="rounded-md border bg-subtle">
            <FileView text={text} />
          </div>
        </Disclosure>
      </div>
      {choices ? (
        <>
          <input type="hidden" name="tool" value={name} />
          <input type="hidden" name={`digest:${name}`} value={digest} />
          <Select
            key={use}
            name={`use:${name}`}
            aria-label={t('tierOf', { tool: name })}
            defaultValue={use}
            className="w-full sm:w-60"
          >
            {[...new Set([...choices, use])].map((choice) => (
              <option key={choice} value={choice}>
                {t(`uses.${choice}`)}
              </option>
            ))}
          </Select>
        </>
      ) : (
        <Badge>{t(`uses.${use}`)}</Badge>
      )}
    </li>
  );
}

'use client';

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Field, Input, Radio, Select } from '@/components/ui/field';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import type { AppliedPolicy } from '@/lib/harness/apply-policy';
import type { PolicySettings, ToolSetting } from '@/lib/policy/settings';
import { AppliedNotice } from './applied-notice';
import { OwnTiers } from './own-tiers';

type Mode = PolicySettings['mode'];

interface Settings extends Omit<PolicySettings, 'tools'> {
  version: number;
  tools: ToolSetting[];
}

const MODES = ['confirm_writes', 'read_only', 'by_tier'] as const;
const TIERS = ['auto', 'approval', 'absent'] as const;
const LEGEND = 'mb-2 text-[13px] font-semibold';

function effectOf(
  mode: Mode,
  { tier, effect }: ToolSetting,
): 'absent' | 'reads' | 'waits' | 'unasked' | 'refused' | 'invalid' {
  if (tier === 'absent') return 'absent';
  if (effect === 'read') return tier === 'auto' ? 'reads' : 'waits';
  if (tier === 'auto') return mode === 'by_tier' ? 'unasked' : 'invalid';
  return mode === 'read_only' ? 'refused' : 'waits';
}

function ToolRow({ mode, tool }: { mode: Mode; tool: ToolSetting }): ReactNode {
  const t = useTranslations('policy');
  const [tier, setTier] = useState(tool.tier);
  const { name, effect, paths } = tool;
  const result = effectOf(mode, { ...tool, tier });
  return (
    <li className="grid items-center gap-x-3 gap-y-1.5 py-2 @lg:grid-cols-[12rem_8rem_1fr]">
      <input type="hidden" name="tool" value={name} />
      <p className="wrap-anywhere">
        <code className="font-medium">{name}</code>{' '}
        <span className="text-xs text-muted">{t(effect === 'read' ? 'form.reads' : 'form.writes')}</span>
      </p>
      <Select
        name={`tier:${name}`}
        aria-label={t('form.tierOf', { tool: name })}
        value={tier}
        onChange={({ target }) => setTier(target.value as typeof tier)}
      >
        {TIERS.map((each) => (
          <option key={each} value={each}>
            {t(`tiers.${each}`)}
          </option>
        ))}
      </Select>
      <p
        className={clsx(
          'text-[13px]',
          result === 'unasked' || result === 'invalid' ? 'font-medium text-danger' : 'text-muted',
        )}
      >
        {t(`form.effects.${result}`)} <OwnTiers agents={tool.agents} />
      </p>
      {paths && (
        <Field
          label={t('form.pathsOf', { tool: name })}
          hint={t('form.pathsHint')}
          className="@lg:col-span-2 @lg:col-start-2"
        >
          <Input
            name={`paths:${name}`}
            required
            spellCheck={false}
            autoComplete="off"
            defaultValue={paths.join(', ')}
            className="font-mono"
          />
        </Field>
      )}
    </li>
  );
}

function Fields({ settings }: { settings: Settings }): ReactNode {
  const t = useTranslations('policy');
  const [mode, setMode] = useState(settings.mode);
  const [edited, setEdited] = useState(false);
  return (
    <div className="space-y-4" onChange={() => setEdited(true)}>
      <fieldset>
        <legend className={LEGEND}>{t('form.mode')}</legend>
        <div className="grid gap-2.5 @2xl:grid-cols-3">
          {MODES.map((each) => (
            <Radio
              key={each}
              name="mode"
              value={each}
              checked={mode === each}
              onChange={() => setMode(each)}
              label={t(`modes.${each}`)}
              hint={t(`form.modeHints.${each}`)}
            />
          ))}
        </div>
      </fieldset>
      <fieldset className="min-w-0">
        <legend className={LEGEND}>{t('form.tools')}</legend>
        <ul className="divide-y border-y">
          {settings.tools.map((tool) => (
            <ToolRow key={tool.name} mode={mode} tool={tool} />
          ))}
        </ul>
      </fieldset>
      <fieldset className="min-w-0">
        <legend className={LEGEND}>{t('form.limits')}</legend>
        <div className="grid max-w-md grid-cols-3 gap-3">
          {(['model', 'skill', 'write'] as const).map((name) => (
            <Field key={name} label={t(`form.timeouts.${name}`)}>
              <Input name={name} type="number" required min={0.001} step="any" defaultValue={settings.seconds[name]} />
            </Field>
          ))}
        </div>
      </fieldset>
      <FormProblem />
      <div className="flex flex-wrap items-center gap-3">
        <SubmitButton>{t('form.apply')}</SubmitButton>
        {edited && <Badge tone="warning">{t('form.unsaved')}</Badge>}
      </div>
    </div>
  );
}

/** The policy's usual settings. Beside each tool it says what an agent's call would meet, before anything is applied. */
export function PolicyForm({ settings, action }: { settings: Settings; action: FormAction<AppliedPolicy> }): ReactNode {
  return (
    <Form action={action} values={{ basedOn: settings.version }} placesProblem className="@container space-y-3">
      {({ value }) => (
        <>
          <Fields key={settings.version} settings={settings} />
          {value && <AppliedNotice applied={value} />}
        </>
      )}
    </Form>
  );
}
